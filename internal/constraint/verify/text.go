package verify

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/literal"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

// A search looks for every pattern of every line in one pass over the files.
type search struct {
	*verifier
	wanted []wanted
	byBase []map[string][]int // for each expression that finder knows, who wants it, by the base of each place
	finder *literal.Finder

	mu        sync.Mutex
	sightings map[*Result][]sighting
}

// wanted is one pattern of one line.
type wanted struct {
	*Result
	thing int
}

func (v *verifier) checkText(results []*Result) {
	s := &search{verifier: v, sightings: map[*Result][]sighting{}}
	var exprs []*regexp.Regexp
	known := map[string]map[string][]int{} // many lines may have one pattern, each for its own folder
	for _, r := range results {
		for i, pattern := range r.Constraint.Patterns {
			byBase := known[pattern.Regexp.String()]
			if byBase == nil {
				byBase = map[string][]int{}
				known[pattern.Regexp.String()] = byBase
				s.byBase = append(s.byBase, byBase)
				exprs = append(exprs, pattern.Regexp)
			}
			for _, place := range r.Constraint.Places() {
				byBase[place.Base] = append(byBase[place.Base], len(s.wanted))
			}
			s.wanted = append(s.wanted, wanted{Result: r, thing: i})
		}
	}
	s.finder = literal.New(exprs)
	s.run()

	for _, r := range results {
		if r.Constraint.Kind == constraint.Matches {
			v.judgeMatches(r, s.sightings[r])
		} else {
			v.judge(r, s.sightings[r], describe("has", r.Constraint.Patterns))
		}
	}
}

func (s *search) run() {
	// Whether a file counts is asked only once something is found in it, which is seldom.
	var files []string
	isListed := map[*domain]bool{}
	for _, w := range s.wanted {
		if d := s.domainOf(w.Constraint); !isListed[d] {
			isListed[d] = true
			for _, place := range w.Constraint.Places() {
				files = append(files, place.Files(s.candidates(w.Constraint))...)
			}
		}
	}
	files = sorted(files)
	query := scan.Query{Root: s.snap.Root, Overlay: s.snap.Overlay(), Only: s.mayMatch}
	// Check reports the end of the context, which is the only way that this fails.
	_ = scan.Search(s.ctx, query, files, func(i int, f *scan.File, err error) {
		if err == nil {
			s.read(f)
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, w := range s.wanted {
			switch {
			case !s.looksAt(w, files[i]):
			case errors.Is(err, disk.ErrNotText):
				w.leaveOut(files[i], "a binary file or a link")
			default:
				s.unreadable(w.Result, files[i], err)
			}
		}
	})
}

func (w wanted) isPlaced(file string) bool {
	return slices.ContainsFunc(w.Constraint.Places(), func(place constraint.Place) bool { return place.Covers(file) })
}

func (s *search) looksAt(w wanted, file string) bool {
	c := w.Constraint
	if !w.isPlaced(file) {
		return false // without the cost of the file's role
	}
	_, given := slices.BinarySearch(s.candidates(c), file)
	return given && c.Applies(s.path(c, file))
}

// placedAt returns who wants an expression, and has a place that holds a file. It may repeat one.
func (s *search) placedAt(expr int, file string) (found []int) {
	for base := range tree.Enclosing(file) {
		for _, i := range s.byBase[expr][base] {
			if s.wanted[i].isPlaced(file) {
				found = append(found, i)
			}
		}
	}
	return found
}

// mayMatch reports whether a part of a file makes it worth decoding.
func (s *search) mayMatch(file, part string) bool {
	isWanted := func(expr int) bool {
		return slices.ContainsFunc(s.placedAt(expr, file), func(i int) bool { return s.looksAt(s.wanted[i], file) })
	}
	if slices.ContainsFunc(s.finder.Wordless(), isWanted) {
		return true
	}
	found := false
	s.finder.Find(part, func(expr, _ int) bool {
		found = isWanted(expr)
		return !found
	})
	return found
}

// read tries each pattern on the lines that hold its word, or on all if it has none.
func (s *search) read(f *scan.File) {
	if baseline.Is(f.Text) {
		return // it quotes the lines, so it would break a ban and meet a requirement
	}
	lines := map[int][]source.Span{}
	for _, expr := range s.finder.Wordless() {
		for _, i := range s.placedAt(expr, f.Path) {
			lines[i] = nil
		}
	}
	s.finder.Find(f.Text, func(expr, offset int) bool {
		for _, i := range s.placedAt(expr, f.Path) {
			if n := len(lines[i]); n == 0 || lines[i][n-1].End < offset {
				line := source.Span{Start: source.LineBegin(f.Text, offset), End: source.LineEnd(f.Text, offset)}
				lines[i] = append(lines[i], line)
			}
		}
		return true
	})
	for _, i := range slices.Sorted(maps.Keys(lines)) {
		w := s.wanted[i]
		if !s.looksAt(w, f.Path) || (f.Role.Has(tree.Generated) && w.Constraint.SkipsGenerated(f.Path)) {
			continue
		}
		if lines[i] == nil { // it has no word
			lines[i] = allLines(f.Text)
		}
		found := w.find(f.File, lines[i])
		s.mu.Lock()
		s.sightings[w.Result] = append(s.sightings[w.Result], found...)
		s.mu.Unlock()
	}
}

func allLines(text string) []source.Span {
	var lines []source.Span
	for start := 0; start < len(text); {
		end := source.LineEnd(text, start)
		lines = append(lines, source.Span{Start: start, End: end})
		start = end + 1
	}
	return lines
}

// find returns the first match on each line. For a set it returns every capture, as the sighting's text.
func (w wanted) find(f *source.File, lines []source.Span) []sighting {
	c := w.Constraint
	re := c.Patterns[w.thing].Regexp
	var found []sighting
	for _, line := range lines {
		text := f.Text[line.Start:line.End]
		add := func(start, end int, what, private string) {
			pos := f.Pos(line.Start + start)
			found = append(found, sighting{thing: w.thing, pos: pos, end: after(pos, end-start), what: what, private: private})
		}
		if c.Kind == constraint.Matches {
			for _, m := range re.FindAllStringSubmatchIndex(text, -1) {
				if start, end := m[2], m[3]; start >= 0 {
					add(start, end, text[start:end], "")
				}
			}
		} else if m := re.FindStringIndex(text); m != nil {
			what, private := describeMatch(c.Patterns[w.thing], text[m[0]:m[1]])
			add(m[0], m[1], what, private)
			if c.Verb == constraint.Require {
				break // one is enough
			}
		}
	}
	return found
}

func (v *verifier) judgeMatches(r *Result, captures []sighting) {
	c := r.Constraint
	if r.isPartial() {
		return
	}
	if !c.Each {
		judgeSet(r, demand{}, "the matches differ", membersOf(captures))
		return
	}
	for _, place := range c.In {
		found := byDemand(v, c, place, captures, func(s sighting) string { return s.pos.Filename })
		for _, d := range v.demandsOf(r, place) {
			judgeSet(r, d, "the matches "+d.within+"differ", membersOf(found[d.key]))
		}
	}
}

func membersOf(captures []sighting) []member {
	var members []member
	for _, s := range captures {
		is := func(item string) bool { return constraint.Unquote(item) == s.what }
		members = append(members, member{text: strconv.Quote(s.what), pos: s.pos, end: s.end, is: is})
	}
	return members
}
