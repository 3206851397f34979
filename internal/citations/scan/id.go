package scan

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// An ID is a record's id in running text, such as ADR-12.
type ID struct {
	records.Ref
	source.Span
	Digits  source.Span
	Section string // "4" in ADR-12#4, or "D2" in ADR-12 D2
	Clause  bool   // the section is written as a clause
	Link    string // the target of the Markdown link that holds the id
}

// IDs returns every id in the file, in order. Those in file names and URLs are left to [File.Paths].
func (f *File) IDs() []ID {
	var ids []ID
	f.marked("ADR", func(at int) {
		id, plural, ok := f.idAt(at)
		for ok {
			ids = append(ids, id)
			id, ok = f.idAfter(id, plural)
		}
	})
	return ids
}

var (
	separators = []string{"-", " #", " ", "#", "(", "–", "—", "‑", "\u00a0", ""}
	series     = lazy.Regexp(`^(?:[A-Z][A-Za-z]{0,15}|20\d\d)-\d`)
	fileTail   = lazy.Regexp(`^(?:[-_][\w.+#%*-]*)?\.(?:md|mdx|markdown|adoc|rst|toml|html|png|svg|jpe?g|pdf|ya?ml|json|txt)\b`)
	clause     = lazy.Regexp(`^ \(?(D\d{1,2}[a-z]?)\b(?:[^-]|-D|$)`)
	fragment   = lazy.Regexp(`^#([\pL\d](?:[\pL\d_-]|\.\d)*)`)
)

func (f *File) idAt(at int) (id ID, plural, ok bool) {
	text := f.Text
	emphasised := strings.HasPrefix(text[at:], "ADR-") && !IsWord(text, len(strings.TrimRight(text[:at], "_"))-1)
	if IsWord(text, at-1) && !emphasised {
		return id, false, false
	}
	id.Start, id.Owner = at, owner(text, at)
	if id.Owner != "" {
		id.Start -= len(id.Owner) + 1
	}
	rest := text[at+len("ADR"):]
	if plural = strings.HasPrefix(rest, "s "); plural {
		rest = rest[1:]
	}
	var separator string
	for _, separator = range separators {
		if strings.HasPrefix(rest, separator) {
			break
		}
	}
	rest = rest[len(separator):]
	if separator == "-" && rest != "" && (!isDigit(rest[0]) || strings.HasPrefix(rest, "20")) {
		if m := series().FindString(rest); m != "" {
			id.Series, rest = m[:len(m)-2], rest[len(m)-1:]
		}
	}
	if !f.number(&id, len(text)-len(rest)) {
		return id, false, false
	}
	after := text[id.End:min(len(text), id.End+160)]
	switch {
	case separator == "(" && f.Before(at, 1) != "@":
		return id, false, false // a call or a table
	case separator == "" && (strings.ContainsAny(f.Before(at, 1), "/+") || len(after) > 1 && strings.ContainsAny(after[:1], "/+=")):
		return id, false, false // base64
	case separator == " " && (strings.HasPrefix(after, "(P") || strings.HasPrefix(after, "%") || id.Family() > 1900 && id.Family() < 2100):
		return id, false, false // assembly, a share, a year
	case after != "" && strings.ContainsAny(after[:1], "-_.") && fileTail().MatchString(after), f.inURL(at):
		return id, false, false
	}
	f.tail(&id, after)
	id.Link = f.linkAround(id.Span)
	return id, plural, true
}

var english = strings.Fields("PRE POST NON PER SEE TODO FIXME")

// owner returns ORG in ORG-ADR-7. The "pre" of pre-ADR-7 is English.
func owner(text string, at int) string {
	if at < 2 || text[at-1] != '-' {
		return ""
	}
	start := at - 1
	for IsWord(text, start-1) && at-start < 16 {
		start--
	}
	if name := text[start : at-1]; name == strings.ToUpper(name) && strings.Trim(name, "0123456789") != "" && !slices.Contains(english, name) {
		return name
	}
	return ""
}

// number reads the digits at start, unless they are part of a placeholder, a pattern or a date.
func (f *File) number(id *ID, start int) bool {
	text := f.Text
	digits := func(from int) int {
		for from < len(text) && isDigit(text[from]) && from-start < 12 {
			from++
		}
		return from
	}
	end := digits(start)
	if end == start || end-start > 6 {
		return false
	}
	if strings.HasPrefix(text[end:], ".") && digits(end+1) > end+1 {
		end = digits(end + 1)
	}
	id.Digits, id.Number, id.End = source.Span{Start: start, End: end}, records.Number(text[start:end]), end
	rest := text[end:]
	switch {
	case rest == "":
	case 'a' <= rest[0] && rest[0] <= 'h' && !IsWord(rest, 1):
		id.End++ // ADR-71a
	case rest[0] == '_' && !IsWord(strings.TrimLeft(rest, "_"), 0): // emphasis
	case IsWord(rest, 0), strings.ContainsAny(rest[:1], "{$"):
		return false
	case text[end-1] == '0' && id.Family() == 0 && strings.ContainsAny(rest[:1], `*?[\%<(`):
		return false
	case id.Family() > 1900 && len(rest) > 1 && rest[0] == '-' && isDigit(rest[1]):
		return false
	}
	return true
}

func (f *File) tail(id *ID, after string) {
	if strings.HasPrefix(after, "#") {
		if m := fragment().FindStringSubmatch(after); m != nil {
			id.Section = m[1]
		}
	} else if strings.HasPrefix(after, " D") || strings.HasPrefix(after, " (D") {
		if m := clause().FindStringSubmatch(after); m != nil {
			id.Section, id.Clause = m[1], true
		}
	}
}

// idAfter reads the next number of "ADR-0056/0057", "ADR-0094–0098" or "ADRs 1 and 2".
func (f *File) idAfter(last ID, plural bool) (ID, bool) {
	joins := []string{"/", "–", ".."}
	if plural {
		joins = append(joins, ", and ", " and ", ", ", " & ", "-")
	}
	for _, join := range joins {
		next := ID{Ref: last.Ref, Link: last.Link}
		if next.Start = last.End + len(join); strings.HasPrefix(f.Text[last.End:], join) && f.number(&next, next.Start) {
			width := func(id ID) int { return strings.IndexByte(f.Text[id.Digits.Start:id.Digits.End]+".", '.') }
			return next, width(next) == width(last) || plural && f.Text[last.Digits.Start] != '0' && width(next) == width(last)+1
		}
	}
	return last, false
}
