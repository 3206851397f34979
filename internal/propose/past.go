package propose

// This file asks history about the names that the code may no longer have.

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/needles"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/manifest"
	"github.com/adrvet/adrvet/internal/propose/claim"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records/source"
)

// past is what commits took away, of the names in some claims.
type past struct {
	paths   map[string][]string // the files and folders that lost a file, by their last element
	words   map[string]bool     // in source code
	imports map[string]bool
	modules map[string]string // by their spellings

	wanted   *needles.Set
	versions map[string][]version // for each spelling that is wanted, the manifests that may have declared it
}

// A version is a file as it was before a commit.
type version struct{ revision, file string }

func (p *past) hadWord(word string) bool   { return p.words[word] }
func (p *past) hadImport(name string) bool { return p.imports[name] }
func (p *past) module(key string) string   { return p.modules[key] }

const withoutHistory = "bans on the files, names and libraries that records have removed are missing, since %s"

// readPast reads all of history, and says what it could not.
func readPast(
	ctx context.Context, snap *snapshot.Snapshot, claims []claim.Claim, progress func(done, total int),
) (*past, []string) {
	p := newPast(claims)
	h := snap.History(ctx)
	switch {
	case len(claims) == 0:
		return p, nil
	case h.Base().Head == "":
		return p, []string{fmt.Sprintf(withoutHistory, "there is no git history")}
	}
	var commits []*history.Commit
	lacking, err := h.Lacking()
	if err == nil {
		commits, err = h.Commits(history.Range{All: true, Uncommitted: true, Except: lacking, Progress: progress}, p.visit)
	}
	if err == nil {
		p.notePaths(commits)
		err = p.readManifests(h)
	}
	switch {
	case err != nil:
		return p, []string{fmt.Sprintf(withoutHistory, "history could not be read: "+err.Error())}
	case h.Shallow():
		return p, []string{"some " + fmt.Sprintf(withoutHistory, "this is a shallow clone; run git fetch --unshallow")}
	case slices.ContainsFunc(lacking, isSource):
		why := "this clone lacks a version of " + suggest.Count(len(lacking), "file")
		return p, []string{"some " + fmt.Sprintf(withoutHistory, why)}
	}
	return p, nil
}

func newPast(claims []claim.Claim) *past {
	p := &past{
		paths:    map[string][]string{},
		words:    map[string]bool{},
		imports:  map[string]bool{},
		modules:  map[string]string{},
		versions: map[string][]version{},
	}
	var words []string
	for _, c := range claims {
		for _, name := range c.What {
			for _, key := range keysOf(name) {
				p.versions[key] = nil
			}
			if name.Quoted && c.Kind != claim.Chooses && c.Kind != claim.Lists {
				words = append(words, strings.TrimPrefix(name.Text, "import "), identifier(name.Text), chainOf(name))
			}
		}
	}
	p.wanted = needles.New(slices.DeleteFunc(words, func(word string) bool { return len(word) < needles.MinLength }))
	return p
}

// visit is a [history.LineVisitor].
func (p *past) visit(commit *history.Commit, change history.FileChange) func([]byte, bool) {
	var note func(line string)
	switch file := change.From; {
	case isForeign(file):
		return nil
	case manifest.Is(file):
		note = func(line string) { p.noteManifest(version{revision: commit.Parent(), file: file}, line) }
	case isSource(file):
		note = p.noteCode
	default:
		return nil
	}
	return func(line []byte, added bool) {
		if !added {
			note(string(line))
		}
	}
}

func (p *past) noteCode(line string) {
	for word := range wholeWords(p.wanted, line) {
		p.words[word] = true
		for _, opening := range []string{"import ", "from ", `from "`, "from '", "use ", "using "} {
			isStatement := strings.HasPrefix(strings.TrimSpace(line), opening+word)
			if isStatement || (strings.ContainsAny(opening, `"'`) && strings.Contains(line, opening+word)) {
				p.imports[word] = true
			}
		}
	}
}

// noteManifest keeps the newest few manifests that lost a line with a wanted name. Only reading them tells more.
func (p *past) noteManifest(v version, line string) {
	const enough = 3
	endsName := func(r rune) bool { return strings.ContainsRune(" \t\"'<>=()[]{},;~^!", r) }
	for word := range strings.FieldsFuncSeq(line, endsName) {
		for key := range spellings(word) {
			if known, isWanted := p.versions[key]; isWanted && len(known) < enough && !slices.Contains(known, v) {
				p.versions[key] = append(known, v)
			}
		}
	}
}

func (p *past) readManifests(h *history.History) error {
	objects := h.Objects()
	for key, versions := range p.versions {
		for _, v := range versions {
			read := func(file string, limit int64) (*source.File, error) {
				if f := objects.File(v.revision, file, limit); f != nil {
					return f, nil
				}
				return nil, disk.ErrNotText
			}
			m, _ := manifest.Open([]string{v.file}, read).Read(v.file) // what it has read by then is declared all the same
			for _, d := range m.Dependencies {
				if name := spellings(d.Name)[key]; name != "" && !d.Indirect {
					p.modules[key] = name
				}
			}
		}
	}
	return objects.Close()
}

func (p *past) notePaths(commits []*history.Commit) {
	seen := map[string]bool{".": true}
	for _, commit := range commits {
		for _, change := range commit.Files {
			if change.From == "" || change.From == change.To {
				continue
			}
			for name := change.From; !seen[name]; name = path.Dir(name) {
				seen[name] = true
				p.paths[path.Base(name)] = append(p.paths[path.Base(name)], name)
			}
		}
	}
}
