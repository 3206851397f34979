package cite

// This file reads the signs that lie in a mention's place: its file, its block, or its string.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

func hasRole(role tree.Role) func(Citation) bool {
	return func(c Citation) bool { return c.File.Role.Has(role) }
}

func (c Citation) isInLog() bool { return c.File.isInLog }

func (c Citation) isExcluded() bool { return c.File.excluded }

func (c Citation) isOfTemplate() bool {
	return c.File.Role.Has(tree.Template) || (!c.ByPath && !c.resolves() && c.Family() == 0)
}

// isOfArchive reports whether the file is archived, or knowingly means a record of an archive with its own numbers.
func (c Citation) isOfArchive() bool {
	return c.File.Role.Has(tree.Archive) ||
		slices.ContainsFunc(c.Records, c.File.resolver.inSeparateArchive) ||
		(!c.ByPath && c.File.sharesArchiveWith(c.ID))
}

// isShownAsCode reports whether the mention is in a fence, or in a link that is set as code to show how one is written.
func (c Citation) isShownAsCode() bool {
	f := c.File
	if !f.Prose {
		return false
	}
	before := f.Before(c.Start, longestLine)
	inCodeSpan := strings.Count(before, "`")%2 == 1
	showsLink := inCodeSpan && strings.Contains(before[strings.LastIndexByte(before, '`'):], "[")
	return (showsLink && (c.Link != "" || c.ByPath)) || f.InFence(c.Start)
}

// isTestData reports whether the mention is in a test, and is not in a comment, a title or an annotation: @ADR(7).
func (c Citation) isTestData() bool {
	f := c.File
	if !f.InTest(c.Start) || f.InComment(c.Start) || f.inTestTitle(c.Start) {
		return false
	}
	_, quoted := f.StringAt(c.Start)
	return quoted || f.Prose || f.Before(c.Start, 1) != "@"
}

// opensTitle matches what leads up to the title of a test: `it("`, `describe '` or `t.Run("`.
var opensTitle = lazy.Regexp(`^\s*(?:it|test|describe|context|t\.Run)[( ]\W$`)

func (f *File) inTestTitle(offset int) bool {
	literal, quoted := f.StringAt(offset)
	return quoted && opensTitle().MatchString(f.Before(literal.Start, longestLine))
}

// isOnlyShown reports whether a path or a name at an offset is in code that a page shows, or in a test's data.
func (f *File) isOnlyShown(offset int) bool {
	c := Citation{File: f, ByPath: true}
	c.Start = offset
	return c.isShownAsCode() || c.isTestData() || (f.InTest(offset) && f.inTestTitle(offset))
}

// isMadeUp reports whether a test's title has an id that no record has, or its comment or title
// has one that opens one of the test's strings:
//
//	write("# ADR-999") // ADR-999 has no status
func (c Citation) isMadeUp() bool {
	f := c.File
	return f.InTest(c.Start) && (f.known.madeUp.Get(f.findMadeUp)[c.Ref] || (!c.resolves() && f.inTestTitle(c.Start)))
}

func (f *File) findMadeUp() map[records.Ref]bool {
	madeUp := map[records.Ref]bool{}
	for _, id := range f.ids {
		literal, quoted := f.StringAt(id.Start)
		if !quoted || f.InComment(id.Start) || f.inTestTitle(id.Start) {
			continue
		}
		// "names are short (ADR-7)" is what a test says on failing, and may well cite a record.
		// So may "ADR-7: names are short", if there is such a record and the string is not a page's heading.
		lead := f.Text[literal.Start:id.Start]
		opensString := strings.TrimLeft(lead, "#[ ") == ""
		exists := f.resolver.logsWith[id.Family()] != nil
		if (opensString && (!exists || strings.HasPrefix(lead, "#"))) || isFar(id.Family(), f.Logs) {
			madeUp[id.Ref] = true
		}
	}
	return madeUp
}

// openNumber matches a name that stands for many: ADR-0NN.md, ADR-001..005.md.
var openNumber = lazy.Regexp(`0(?:NN|XX)|\d\.\.\d`)

// isSamplePath reports whether a path only shows how records are named, or may name a file that a program will write.
func (c Citation) isSamplePath() bool {
	if !c.ByPath {
		return false
	}
	f := c.File
	literal, quoted := f.StringAt(c.Start)
	isWholeString := quoted && literal == c.Span
	return isPlaceholder(f.Text[c.Start:c.End]) || isWholeString || (f.Prose && c.followsCue())
}

// isPlaceholder reports whether a path stands for any record's.
func isPlaceholder(written string) bool {
	name, _ := records.ParseName(path.Base(written))
	rest, hasStockTitle := fold(name.Slug).cut(placeholderTitles)
	isForm := name.Number == "0" && name.Slug == "" // ADR-0000.md
	return isForm || (hasStockTitle && len(rest) == 0) || openNumber().MatchString(path.Base(written))
}

// meansOwnPage reports whether a number that no log has is that of a page outside the logs:
// the id links to that page, or this page decides the number under a heading of its own.
func (c Citation) meansOwnPage() bool {
	f := c.File
	if c.resolves() || c.ByPath || !f.Prose {
		return false
	}
	target, _, _ := strings.Cut(c.Link, "#")
	if _, isNamedLikeRecord := records.ParseName(path.Base(target)); isNamedLikeRecord {
		return f.resolver.repo.Has(path.Join(path.Dir(f.Path), target))
	}
	return f.known.decided.Get(f.findDecided)[c.Number]
}

// findDecided returns the numbers of the page's sections that read as records.
func (f *File) findDecided() map[string]bool {
	decided := map[string]bool{}
	for _, s := range f.Outline().Sections {
		if naming.TitleDigits(s.Text) != "" && readsAsRecord(f.Outline(), s) {
			decided[naming.TitleNumber(s.Text, "")] = true
		}
	}
	return decided
}

func readsAsRecord(page *outline.Page, s *outline.Section) bool {
	return fold(page.ProseText(s.Content())).has(recordFields)
}
