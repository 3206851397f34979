package cite

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// A Citation is a mention of a record in a file that is not one.
type Citation struct {
	scan.ID
	File    *File
	Text    string            // the id, as in "ADR-007"
	Records []*records.Record // what it resolves to: a whole family, or nothing
	ByPath  bool              // it is the record's path, not its id
	Outer   *records.Log      // an enclosing log, if only that has the number
}

// Pos returns where the citation begins.
func (c Citation) Pos() token.Position { return c.File.Pos(c.Start) }

// Historical reports whether the citation is in a page that tells how things once were.
func (c Citation) Historical() bool { return c.File.Role.Has(tree.Dated) }

// SectionIn reports whether a record has the cited section, as a heading, a clause or an HTML anchor.
func (c Citation) SectionIn(r *records.Record) bool {
	if r.Unreadable || r.Section(c.Section) != nil {
		return true
	}
	return (c.Clause || len(r.Headings()) == 0) && r.Mentions(c.Section) || strings.Contains(r.File.Text, `="`+c.Section+`"`)
}

// Beside reports whether the same comment or paragraph also cites one of the records.
func (c Citation) Beside(list []*records.Record) bool {
	passage := c.File.Passage(c.Start)
	all := c.File.Citations
	i, _ := slices.BinarySearchFunc(all, passage.Start, func(c Citation, start int) int { return c.Start - start })
	for ; i < len(all) && all[i].Start < passage.End; i++ {
		if slices.ContainsFunc(all[i].Records, func(r *records.Record) bool { return slices.Contains(list, r) }) {
			return true
		}
	}
	return false
}

var pastTense = strings.Split("supersed,superced,replac,former,previous,original,no longer,used to,deprecat,legacy,histor", ",")

// TellsHistory reports whether the comment or paragraph speaks of how the record came or went.
func (c Citation) TellsHistory() bool {
	var older []*records.Record
	for _, r := range c.Records {
		for _, e := range r.In(records.SupersededBy) {
			older = append(older, e.From)
		}
		for _, e := range r.Out(records.Supersedes) {
			older = append(older, e.To)
		}
	}
	passage := c.File.Passage(c.Start)
	text := strings.ToLower(c.File.Text[passage.Start:passage.End])
	return c.Beside(older) || slices.ContainsFunc(pastTense, func(words string) bool { return strings.Contains(text, words) })
}

var (
	exampleCue = lazy.Regexp(`(?i)(?:\b(?:e\.g\b\.?|for (?:example|instance)\b|such as\b|usage:|examples?:)([^;)]{0,60})` +
		`|\b(?:like|format|examples?|placeholder)[^\pL(]{0,4}(?:ADR\W?\d+\W+(?:or |and )?)*)$`)
	citingWord   = lazy.Regexp(`(?i)(?:\b(?:see|per|by|under|following|according to)\W*|\w \()$`)
	exampleAfter = lazy.Regexp(`(?i)^\W{0,3}(?:(?:is|are) (?:just |only )?(?:an? )?(?:fictional|fictitious|hypothetical|made.up|imaginary|example|placeholder)` +
		`|does(?: not|n't) exist)|^(?:, ADR-\d+)*, (?:\.\.\.|…|etc\b)`)
	idPattern = lazy.Regexp(`ADR[-_ ?\[\]()]{1,6}(?:\\\\?d|0-9\]|0\*|\{\w*:0\d|%0\d)`)
)

// Example reports whether the citation seems to show what an id looks like.
func (c Citation) Example() bool {
	f := c.File
	before, after := f.Before(c.Start, 100), f.Text[c.End:min(len(f.Text), c.End+60)]
	quotedBy := func(mark string) bool {
		return strings.HasSuffix(before, mark) && strings.HasPrefix(after, mark) && !strings.HasSuffix(before, `"""`) && f.InComment(c.Start)
	}
	// Backticks also mark real citations, so they count only in code that is about records.
	quoted := quotedBy(`"`) || quotedBy("'") || quotedBy("`") && strings.Contains("-"+markdown.Slug(path.Base(f.Path)), "-adr-")
	return quoted && !citingWord().MatchString(before) || opensExample(before) || exampleAfter().MatchString(after) || f.handlesIDs()
}

// opensExample reports whether an example follows these words. One does after
// "ids such as", but not after "ids such as ours are opaque, see".
func opensExample(before string) bool {
	m := exampleCue().FindStringSubmatch(before)
	return m != nil && (strings.ContainsAny(m[1], "\"'`") || !citingWord().MatchString(m[1]))
}

// isTestData reports whether a test's comment speaks of a number that the test itself makes up.
func isTestData(c Citation, ids []scan.ID) bool {
	f := c.File
	if !f.InTest(c.Start) {
		return false
	}
	if _, known := f.testData[c.Ref]; !known {
		f.testData[c.Ref] = makesUp(f, c, ids)
	}
	return f.testData[c.Ref]
}

func makesUp(f *File, c Citation, ids []scan.ID) bool {
	made := slices.ContainsFunc(ids, func(id scan.ID) bool {
		literal, quoted := f.StringAt(id.Start)
		// A sentence that cites the record is a failure message, not data.
		return id.Ref == c.Ref && quoted && (len(c.Records) == 0 || strings.TrimLeft(f.Text[literal.Start:id.Start], "#[ ") == "")
	})
	if len(c.Records) == 0 {
		scan.Occurrences(f.Text, c.Number, func(at int) {
			start := len(strings.TrimRight(f.Text[:at], "0"))
			made = made || !f.InComment(at) && !scan.IsWord(f.Text, start-1) && !scan.IsWord(f.Text, at+len(c.Number)) && c.Family() > 99
		})
	}
	return made
}
