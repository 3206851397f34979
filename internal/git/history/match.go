package history

import (
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Match says what each record, log and file of today was at an earlier time.
type Match struct {
	then, today *records.Repo
	was, now    map[*records.Record]*records.Record
}

// NewMatch matches two versions of a repository.
func NewMatch(then, today *records.Repo) *Match {
	m := &Match{
		then:  then,
		today: today,
		was:   map[*records.Record]*records.Record{},
		now:   map[*records.Record]*records.Record{},
	}
	m.add(slices.Collect(then.Records()), slices.Collect(today.Records()))
	for _, u := range today.Upstreams {
		if old := then.Upstream(u.Name.Text); old != nil {
			m.add(slices.Collect(old.Records()), slices.Collect(u.Records()))
		}
	}
	return m
}

func (m *Match) add(olds, news []*records.Record) {
	for i, j := range pair(versionsOf(olds), versionsOf(news), takeFirst) {
		m.was[news[i]] = olds[j]
		m.now[olds[j]] = news[i]
	}
}

// Was returns what one of today's records was then, or nil if it is new.
func (m *Match) Was(r *records.Record) *records.Record { return m.was[r] }

// Now returns what became of an old record, or nil if it is gone.
func (m *Match) Now(old *records.Record) *records.Record { return m.now[old] }

// Log returns what one of today's logs was then, or nil if it is new.
func (m *Match) Log(log *records.Log) *records.Log {
	if i := slices.IndexFunc(m.then.Logs, func(old *records.Log) bool { return old.Dir == log.Dir }); i >= 0 {
		return m.then.Logs[i]
	}
	stayed := func(old *records.Record) bool { return m.now[old] != nil && m.now[old].Path == old.Path }
	for _, r := range log.Records {
		moved := m.was[r] != nil && m.was[r].Path != r.Path
		if moved && !slices.ContainsFunc(m.was[r].Log.Records, stayed) {
			return m.was[r].Log // the whole log moved
		}
	}
	for _, old := range m.then.Logs {
		sameConfig := old.Config.Path != "" && old.Config.Path == log.Config.Path && old.Root == log.Root
		shrank := len(log.Records) == 0 || tree.Within(log.Dir, old.Dir)
		if sameConfig && shrank {
			return old
		}
	}
	return nil
}

// A version is a record at one time.
type version struct {
	ref      records.Ref
	id, slug string
	place    string                 // its path and, in a file that holds a whole log, its key
	root     string                 // the folder that its log governs, if that is known
	read     func() *records.Record // returns nil if the clone lacks the text
}

func versionsOf(list []*records.Record) []version {
	versions := make([]version, len(list))
	for i, r := range list {
		read := func() *records.Record { return r }
		versions[i] = version{ref: r.Ref, id: r.ID, slug: r.Slug, place: r.Path, root: r.Log.Root, read: read}
		if r.Shared {
			versions[i].place += " " + r.Key()
		}
	}
	return versions
}

// Traits are the parts of a version that a sign compares.
type traits struct {
	ref                          records.Ref
	place, root, id, slug, title string
}

// A sign is what two versions share if they are one record.
type sign struct {
	of   func(version) (traits, bool)        // false if the version lacks them
	text func(old, now *records.Record) bool // what their texts must pass too, or nil
}

// The signs, from the surest down. Likeness of text is never enough,
// as it is for git, since records from one template are alike.
var signs = []sign{
	{of: byPlace},
	{of: byName},
	{of: byTitleAndSlug, text: onlyNumbersDiffer},
	{of: byNumberAndSlug},
	{of: byNumberAndTitle},
	{of: bySlug, text: keepsText},
	{of: byTitle, text: keepsText},
	{of: byNumber, text: sharesText},
}

func byPlace(v version) (traits, bool)  { return traits{place: v.place}, true }
func byName(v version) (traits, bool)   { return traits{root: v.root, id: v.id, slug: v.slug}, true }
func byNumber(v version) (traits, bool) { return traits{ref: v.ref}, true }
func bySlug(v version) (traits, bool)   { return traits{slug: outline.Slug(v.slug)}, v.slug != "" }

func byTitle(v version) (traits, bool) {
	if r := v.read(); r != nil {
		return traits{title: outline.Slug(r.Title)}, true
	}
	return traits{}, false
}

func byTitleAndSlug(v version) (traits, bool) {
	t, ok := byTitle(v)
	return traits{title: t.title, slug: v.slug}, ok
}

func byNumberAndSlug(v version) (traits, bool) {
	t, ok := bySlug(v)
	return traits{ref: v.ref, slug: t.slug}, ok
}

func byNumberAndTitle(v version) (traits, bool) {
	t, ok := byTitle(v)
	return traits{ref: v.ref, title: t.title}, ok
}

// A tieBreak says what to do when more than two versions share a sign.
type tieBreak int

const (
	takeFirst tieBreak = iota // for those who would otherwise report a record as deleted
	takeNone                  // for those who would rewrite a citation
)

// pair maps the index of each new version to that of the old one that it was. None is paired twice.
func pair(olds, news []version, tie tieBreak) map[int]int {
	was := map[int]int{}
	now := map[int]int{}
	for _, s := range signs {
		if len(was) == min(len(olds), len(news)) {
			break // which spares reading any text
		}
		candidates := s.group(olds, now)
		for shared, claimants := range s.group(news, was) {
			if isTie := len(claimants) > 1 || len(candidates[shared]) > 1; isTie && tie == takeNone {
				continue
			}
			for _, i := range claimants {
				for _, j := range candidates[shared] {
					if _, taken := now[j]; !taken && s.passes(olds[j], news[i]) {
						was[i], now[j] = j, i
						break
					}
				}
			}
		}
	}
	return was
}

// group returns the indexes of the versions that are not yet paired, by their traits.
func (s sign) group(versions []version, paired map[int]int) map[traits][]int {
	groups := map[traits][]int{}
	for i, v := range versions {
		if _, isPaired := paired[i]; isPaired {
			continue
		}
		if t, ok := s.of(v); ok {
			groups[t] = append(groups[t], i)
		}
	}
	return groups
}

func (s sign) passes(old, now version) bool {
	if s.text == nil {
		return true
	}
	before, after := old.read(), now.read()
	return before != nil && after != nil && s.text(before, after)
}

// onlyNumbersDiffer reports whether a record is an old one with other digits, and perhaps more at its end.
func onlyNumbersDiffer(old, r *records.Record) bool {
	withoutDigits := func(r *records.Record) string {
		return strings.TrimSpace(strings.Join(strings.FieldsFunc(r.File.Text, unicode.IsDigit), ""))
	}
	return !r.Shared && strings.HasPrefix(withoutDigits(r), withoutDigits(old))
}

// keepsText reports whether two records share their text, or are too short to differ.
func keepsText(a, b *records.Record) bool {
	return sharesText(a, b) || len(phrases(a))+len(phrases(b)) == 0
}

// sharesText reports whether most of the shorter record's phrases are in the other.
func sharesText(a, b *records.Record) bool {
	first, second := phrases(a), phrases(b)
	shared := 0
	for phrase := range first {
		if second[phrase] {
			shared++
		}
	}
	return 2*shared > min(len(first), len(second))
}

// phrases returns each run of three words, outside the headings and fields that every record has.
func phrases(r *records.Record) map[[3]string]bool {
	isLabel := map[int]bool{} // by line
	for _, f := range r.Fields {
		isLabel[f.Pos.Line] = f.Label
		isLabel[f.Value.Pos.Line] = f.Label
	}
	start := r.Body.Start
	if start == r.Body.End { // TOML, or nothing but frontmatter
		start = 0
	}
	found := map[[3]string]bool{}
	var run [3]string
	for _, line := range r.Outline().Prose(source.Span{Start: start, End: r.Body.End}) {
		if strings.HasPrefix(line.Text, "#") || isLabel[r.File.Pos(line.Start).Line] {
			continue
		}
		for word := range strings.FieldsSeq(line.Text) {
			run = [3]string{run[1], run[2], word}
			if run[0] != "" {
				found[run] = true
			}
		}
	}
	return found
}
