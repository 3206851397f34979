package frozentext_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

func changes(old, now string) []frozentext.Change {
	log := &records.Log{Config: contract.Default()}
	read := func(text string) *records.Record { return log.Draft(source.Decode("0001-x.md", []byte(text))) }
	return frozentext.Body(read(old), read(now), func(*records.Record) []source.Span { return nil })
}

// wrap joins paragraphs of words, breaking their lines anywhere.
func wrap(t *rapid.T, paragraphs [][]string) string {
	var out strings.Builder
	for _, words := range paragraphs {
		out.WriteString("\n")
		for _, word := range words {
			out.WriteString(word + rapid.SampledFrom([]string{" ", " ", "\n"}).Draw(t, "gap"))
		}
		out.WriteString("\n")
	}
	return out.String()
}

func TestWrappingNeverCountsAndAWordAlwaysDoes(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	// Few words, so that lines and paragraphs often repeat.
	word := rapid.SampledFrom([]string{
		"we", "do", "not", "retry,", "**ever**", "`x`", "[it](a.md)", "https://example.com/a:", "é.",
	})
	text := rapid.SliceOfN(rapid.SliceOfN(word, 1, 6), 1, 6)
	rapid.Check(t, func(t *rapid.T) {
		paragraphs := text.Draw(t, "text")
		old := wrap(t, paragraphs)
		for _, c := range changes(old, wrap(t, slices.Concat(paragraphs, text.Draw(t, "more")))) {
			if c.Kind != frozentext.Appended {
				t.Fatalf("wrapping and appending gave %+v", c)
			}
		}
		if found := changes(old, wrap(t, paragraphs)); found != nil {
			t.Fatalf("wrapping gave %+v", found)
		}
		words := rapid.SampledFrom(paragraphs).Draw(t, "paragraph")
		words[rapid.IntRange(0, len(words)-1).Draw(t, "word")] = "other"
		isLoss := func(c frozentext.Change) bool { return c.Kind == frozentext.Changed || c.Kind == frozentext.Removed }
		if !slices.ContainsFunc(changes(old, wrap(t, paragraphs)), isLoss) {
			t.Fatal("a changed word went unseen")
		}
	})
}

func FuzzBody(f *testing.F) {
	f.Add("# A\n\n1. one\n\n```\n  x\n```\n", "# A\n\n<!-- b -->\n1. two [x](y)\n| a |\n")
	f.Fuzz(func(t *testing.T, old, now string) {
		changes(old, now)
		if found := changes(old, old); found != nil {
			t.Fatalf("a text differs from itself: %+v", found)
		}
	})
}

func TestKindOfChange(t *testing.T) {
	const old = "We poll.\nWe retry.\n\nWe log.\n"
	for now, want := range map[string]frozentext.Kind{
		"We push.\nWe retry.\n\nWe log.\n":             frozentext.Changed,
		"We poll.\n\nWe log.\n":                        frozentext.Removed,
		"We poll.\nWe wait.\nWe retry.\n\nWe log.\n":   frozentext.Spliced,
		"We poll.\nWe retry.\n\nWe wait.\n\nWe log.\n": frozentext.Inserted,
		old + "\nWe wait.\n":                           frozentext.Appended,
	} {
		if got := changes(old, now); len(got) != 1 || got[0].Kind != want {
			t.Errorf("%q: got %+v, want one change of kind %v", now, got, want)
		}
	}
}

func TestWhatCountsInABlock(t *testing.T) {
	const header = "| Role | Read | Write |\n|--|--|--|\n"
	const bare = "Role | Read | Write\n--|--|--\n"
	for _, test := range []struct {
		ext, old, now string
		same          bool
	}{
		{"md", header + "| guest | yes | |", header + "| guest | | yes |", false},
		{"md", header + "| guest | a b | c |", header + "| guest | a | b c |", false},
		{"md", header + "| guest | * | |", header + "| guest | | * |", false},
		{"md", header + "| guest | • | |", header + "| guest | | |", false},
		{"md", bare + "guest | yes |", bare + "guest | | yes", false},
		{"md", bare + "guest | yes |", header + "|guest   |  yes |  |", true},
		{"md", "Run `make\nall` now", "Run `make all`\nnow", true},
		{"md", "Run:\n\n    if a:\n        b\n    c", "Run:\n\n    if a:\n        b\n        c", false},
		{"md", "- Run\n\n    it all\n    now", "- Run\n\n    it\n    all now", true},
		{"md", "!!! note\n\n    it all\n    now", "!!! note\n\n    it\n    all now", true},
		{"md", "````\n```sh\n````", "````\n```py\n````", false},
		{"md", "```\na\n```", "~~~sh\na\n~~~", true},
		{"md", "```adrvet\na\n```", "~~~ adrvet\na\n~~~", true},
		{"md", "```adrvet\na\n```", "```text\na\n```", false},
		{"md", "## Queue ##", "# Queue", true},
		{"md", "> ### 1. Queue", "> ## 1. Queue", true},
		{"md", "Queue\n-----", "## Queue", true},
		{"md", "## Use C#", "## Use C", false},
		{"md", "Press # to stop", "Press to stop", false},
		{"md", "[Note]: never retry", "[Note]: always retry", false},
		{"md", "[queue]: a.md \"Queue\"", "[queue]: b.md \"Queue\"", true},
		{"md", "Retry [1](but never twice)", "Retry [1](but always twice)", false},
		{"md", "See [it](the queue.md)", "See [it](the%20queue.md)", true},
		{"rst", "Run::\n\n  get __id__", "Run::\n\n  get id", false},
		{"rst", ".. note::\n\n  it all\n  now", ".. note::\n\n  it\n  all now", true},
		{"adoc", "----\nget __id__\n----", "----\nget id\n----", false},
	} {
		log := &records.Log{Config: contract.Default()}
		read := func(text string) *records.Record {
			return log.Draft(source.Decode("0001-x."+test.ext, []byte(text+"\n")))
		}
		if same := frozentext.SameBody(read(test.old), read(test.now)); same != test.same {
			t.Errorf("%q and %q say the same: got %v", test.old, test.now, same)
		}
	}
}
