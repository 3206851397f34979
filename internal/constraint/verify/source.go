package verify

// This file reads source files for the lines that tell code from comments: "code", and "use" outside Go.

import (
	"regexp"
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/literal"
	"github.com/adrvet/adrvet/internal/constraint/usage"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records/source"
)

// A probe looks for one thing of one line in source files.
type probe struct {
	*Result
	needs   *regexp.Regexp                 // a file without its plain words is passed over
	mayFind func(f *sourceFile) bool       // a further quick test, which saves lexing most files
	find    func(f *sourceFile) []sighting // it is called from several goroutines at once
}

// A sourceFile is worked out as far as the probes ask, and once for them all.
type sourceFile struct {
	*source.File
	source      *lang.Source
	isGenerated func() bool
	flowed      func() flowed
	usage       func() *usage.File
}

// probeSources reads each file once, and returns what was found for each line.
func (v *verifier) probeSources(probes []*probe) map[*Result][]sighting {
	var files []string
	var exprs []*regexp.Regexp
	filesOf := make([][]string, len(probes))
	isListed := map[*domain]bool{}
	explains := false
	for i, p := range probes {
		exprs = append(exprs, p.needs)
		filesOf[i] = v.filesOf(p.Constraint)
		if d := v.domainOf(p.Constraint); !isListed[d] {
			isListed[d] = true
			files = append(files, filesOf[i]...)
		}
		explains = explains || p.explains
	}
	files = sorted(files)
	finder := literal.New(exprs)

	var mu sync.Mutex
	sightings := map[*Result][]sighting{}
	v.eachFile(len(files), func(i int) {
		f, err := v.openSource(files[i])
		var spelt []int
		if err == nil {
			spelt = finder.Candidates(f.Text)
		}
		asked := spelt
		if err != nil || explains {
			asked = finder.All()
		}
		for _, index := range asked {
			p := probes[index]
			_, applies := slices.BinarySearch(filesOf[index], files[i])
			_, isSpelt := slices.BinarySearch(spelt, index)
			if !applies || (err == nil && !v.isWorthProbing(p, f, isSpelt)) {
				continue
			}
			var found []sighting
			fault := err
			if err == nil {
				found, fault = v.outsideTests(p.Result, f, p.find(f)), f.fault()
			}
			mu.Lock()
			sightings[p.Result] = append(sightings[p.Result], found...)
			if fault != nil {
				v.unread(p.Result, files[i], fault)
			}
			mu.Unlock()
		}
	})
	return sightings
}

func (v *verifier) openSource(name string) (*sourceFile, error) {
	text, err := v.snap.Source().Read(name, disk.MaxSource)
	if err != nil {
		return nil, err
	}
	src := lang.OfText(name, text.Text).Read(text.Text)
	return &sourceFile{
		File:        text,
		source:      src,
		isGenerated: sync.OnceValue(func() bool { return scan.New(text).Role.Has(tree.Generated) }),
		flowed:      sync.OnceValue(func() flowed { return flow(src.WithoutComments(), text.Text) }),
		usage:       sync.OnceValue(func() *usage.File { return usage.Read(v.snap.Imports(), text, src) }),
	}, nil
}

func (v *verifier) isWorthProbing(p *probe, f *sourceFile, isSpelt bool) bool {
	mayFind := isSpelt && p.mayFind(f)
	if (mayFind || p.explains) && f.isGenerated() && !tree.RoleOf(f.Path).Has(tree.Generated) &&
		p.Constraint.SkipsGenerated(f.Path) {
		p.leaveOut(f.Path, constraint.Generated)
		return false
	}
	return mayFind
}

// fault returns why comments and strings may have been taken for code, or the reverse.
func (f *sourceFile) fault() error {
	if offset, isOpen := f.source.Unclosed(); isOpen {
		return faultAt(f.Pos(offset), "this comment or string is never closed")
	}
	return nil
}

// outsideTests drops what stands in the tests that a file has beside its code, unless the line wants those.
func (v *verifier) outsideTests(r *Result, f *sourceFile, found []sighting) []sighting {
	c := r.Constraint
	if len(found) == 0 || c.WithTests || v.path(c, f.Path).IsTest() { // a place has named that file as a test
		return found
	}
	isAllTests := lang.Of(f.Path) == lang.Rust && v.snap.Imports().IsTest(f.Path)
	return slices.DeleteFunc(found, func(s sighting) bool {
		inTest := isAllTests || f.source.InTest(s.pos.Offset)
		if inTest {
			r.nearMiss(s.pos, s.what+` in a test, which counts only "with tests"`)
		}
		return inTest
	})
}

// noteInert notes the first place at which a file has some text in a comment or, if so stated, in a string.
func (f *sourceFile) noteInert(r *Result, offsets []int, what string, inStringsToo bool) {
	for _, offset := range offsets {
		_, inString := f.source.StringAt(offset)
		switch {
		case f.source.InComment(offset):
			r.nearMiss(f.Pos(offset), "a comment has "+what)
			return
		case inString && inStringsToo:
			r.nearMiss(f.Pos(offset), "a string has "+what)
			return
		}
	}
}
