package page

import (
	"slices"
	"testing"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/records/outline"
)

func TestRead(t *testing.T) {
	for text, want := range map[string][]string{
		"# X\n\nStatus: Done\nOwner: a team\n":          {"status=Done", "owner=a team"},
		"#X\n\n<br>\n## Status\n\nDone\n":               {"status=Done"},
		"X\n===\n\nStatus\n------\n\nDone\n":            {"status=Done"},
		"# X\n\n## Status - Done\n":                     {"status=Done"},
		"# X\n\n## Status\n\n### Done\n":                {"status=### Done"},
		"# X\n\n## Status\n\n> Pick one.\n\nDone\n":     {"status=Done"},
		"# X\n\n## A subtitle\n\nDate: today\n":         {"date=today"},
		"# X\n\n## Metadata\n\nOwner: a team\n":         {"owner=a team"},
		"# X\n\n## Context\n\nOwner: a team\n":          nil,
		"# X\n\n## Context\n\n**Enforced by:** tests\n": {"enforced_by=tests"},
	} {
		p := Read(parse(text), lexicon.Lexicon{}, false)
		var got []string
		for _, f := range p.Fields {
			got = append(got, f.Key+"="+text[f.Value.Start:f.Value.End])
		}
		if p.Title == nil || p.Title.Text != "X" || !slices.Equal(got, want) {
			t.Errorf("%q has the title %v and the fields %q, want X and %q", text, p.Title, got, want)
		}
	}
}

func TestGuessStatus(t *testing.T) {
	for text, want := range map[string]string{
		"**Status** Done":                                    "Done",
		"<th>Status</th><td>Done</td>":                       "Done",
		"Status\n: Done":                                     "Done",
		"Status - nobody knows":                              "",
		"# X\n## A\n**Status:** Done":                        "Done",
		"# X\n## A\n**Status:** Done\n## B\n**Status:** WIP": "",
	} {
		f, _ := firstField(Read(parse(text), lexicon.Lexicon{}, false).GuessStatus())
		if got := text[f.Value.Start:f.Value.End]; got != want {
			t.Errorf("%q has the status %q, want %q", text, got, want)
		}
	}
}

func TestHeadingHasName(t *testing.T) {
	for _, test := range []struct {
		heading, name string
		want          bool
	}{
		{"4. Use X", "§4", true},
		{"4. Use X", "use x", true},
		{"4. Use X", "4-use-x", true},
		{"Section 4: Use X", "4", true},
		{"D2: Use X", "d2", true},
		{"4.1 Use X", "4", false},
		{"4.1", "41", false},
		{"Use X", "", false},
	} {
		if got := HeadingHasName(test.heading, test.name); got != test.want {
			t.Errorf("HeadingHasName(%q, %q) = %t", test.heading, test.name, got)
		}
	}
}

func TestSigns(t *testing.T) {
	declaresContract := func(text string) bool {
		_, ok := ContractLine(parse(text))
		return ok
	}
	hasConflict := func(text string) bool {
		_, ok := MergeConflict(parse(text))
		return ok
	}
	surveyed := func(sign func(Survey) bool) func(string) bool {
		return func(text string) bool { return sign(SurveyOf(parse(text))) }
	}
	losesNumber := func(text string) bool {
		length, _ := LostToComment(text)
		return text[:length] == " #612"
	}
	for name, test := range map[string]struct {
		is      func(string) bool
		yes, no string
	}{
		"HasProbe":           {HasProbe, "*Not confident:* the load", "We are confident of it."},
		"HasInversion":       {HasInversion, "**Inversion:** if it fails", "**Inversion:**"},
		"ReadsLikeRecord":    {surveyed(Survey.ReadsLikeRecord), "## Status\n## Decision", "The decision has no status."},
		"HasDecisionHeading": {surveyed(Survey.HasDecisionHeading), "## Decision Outcome", "## Decision trees"},
		"IsOfOtherSeries":    {surveyed(Survey.IsOfOtherSeries), "# ARCH-1: X", "# ADR-1: X"},
		"ContractLine":       {declaresContract, "Contarct: adr/v1", "## Context\ncontract: adr/v1"},
		"MergeConflict":      {hasConflict, "X\n<<<<<<< ours", "```\n<<<<<<< ours\n```"},
		"LostToComment":      {losesNumber, " #612 # a comment", " # 612"},
	} {
		if !test.is(test.yes) || test.is(test.no) {
			t.Errorf("%s must hold for %q and not for %q", name, test.yes, test.no)
		}
	}
}

func firstField(fields []Field) (Field, bool) {
	if len(fields) == 0 {
		return Field{}, false
	}
	return fields[0], true
}

func parse(text string) *outline.Page { return outline.Read("a.md", text) }

func TestLabels(t *testing.T) {
	for text, want := range map[string][]string{
		"- **A**: b":                        {"A=b"},
		":a: b":                             {"a=b"},
		"A: b | C: d":                       {"A=b", "C=d"},
		"**A:** b, **C:** d":                {"A=b", "C=d"},
		"**A:** see Date: below":            {"A=see Date: below"},
		"A: b\nc":                           {"A=b\nc"},
		"A:\n- b\n\n- c":                    {"A=- b\n\n- c"},
		"| A | b |\n| C | d \\| e |":        {"A=b", "C=d \\| e"},
		"| A | Date |\n|-|-|\n| b | soon |": {"A=b", "Date=soon"},
		"Some prose\nNote: wrapped":         nil,
		"So we came to this: a queue":       nil,
	} {
		var got []string
		for _, f := range Read(parse(text), lexicon.Lexicon{}, false).Fields {
			got = append(got, f.Name+"="+text[f.Value.Start:f.Value.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has the labels %q, want %q", text, got, want)
		}
	}
}
