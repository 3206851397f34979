package verify

// This file holds the phrases that several messages share.

import (
	"fmt"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

// describe puts a verb before each thing of a line.
func describe[Thing fmt.Stringer](verb string, things []Thing) []string {
	phrases := make([]string, len(things))
	for i, thing := range things {
		phrases[i] = verb + " " + thing.String()
	}
	return phrases
}

// listOf joins words for a message, and cuts a long list short.
func listOf(words []string) string {
	const most = 12
	if len(words) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(words[:most], ", "), len(words)-most)
	}
	return strings.Join(words, ", ")
}

func didYouMean(word string, choices []string) string {
	if nearest := suggest.Nearest(word, choices); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}
