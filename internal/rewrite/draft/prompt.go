package draft

import (
	"cmp"
	"strings"

	"github.com/adrvet/adrvet/records"
)

// prompt marks a place that the author has yet to fill in.
func prompt(question string) string { return records.PromptMark + " " + question }

const decisionQuestion = "what is decided, and why"

// What to ask under a heading, by a word in it. The first wins: "Decision Drivers" is about drivers.
var questions = []struct{ word, question string }{
	{word: "context", question: "what made a decision necessary"},
	{word: "driver", question: "what the choice turns on"},
	{word: "alternative", question: "what else was weighed, if anything, and why it lost"},
	{word: "option", question: "what was weighed"},
	{word: "consequence", question: "what becomes easier, and what harder"},
	{word: "decision", question: decisionQuestion},
}

// questionFor returns what to ask under a heading, or "" if it has no known word.
func questionFor(heading string) string {
	for _, q := range questions {
		if strings.Contains(strings.ToLower(heading), q.word) {
			return q.question
		}
	}
	return ""
}

func sectionPrompt(heading string) string {
	return prompt(cmp.Or(questionFor(heading), "write this section"))
}

// A template's own prompts cannot be told from its boilerplate, so one stands for them all.
var (
	templatePrompt  = prompt("fill in the template, then delete this line")
	templateComment = "<!-- " + templatePrompt + " -->"
)

var summaryPrompts = "- **Decided:** " + prompt("what is decided, in plain terms") + "\n" +
	"- **Trades away:** " + prompt("what it costs and what it forecloses") + "\n" +
	"- **One-way?** " + prompt("whether it can be undone") + "\n" +
	"- **Not confident:** " + prompt("a check of the operator's intent, answerable in a word") + "\n" +
	"- **Inversion:** " + prompt("the two ends that this decision sits between") + "\n"
