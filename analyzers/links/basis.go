package links

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/rule"
)

// onlyPath matches "bench/load.md", "docs/goals.md#speed" and "store/load_test.go:12", but no sentence or URL.
var onlyPath = pattern.New(`^(?P<path>[\w./-]+\.[a-z][a-z0-9]{0,7})(?:#[\w-]+|:\d[\d-]*|::\S+)?$`)

// checkBasis reports each entry of a record's basis that is nothing but the path of a file that is not there.
func checkBasis(p *rule.Pass, r *records.Record) {
	if r.Standing().Stale() {
		return
	}
	for _, entry := range r.Front.Get("basis").Each() {
		for _, field := range entry.Fields {
			if !r.Log.Config.BasisSources.Has(field.Key) || field.Key == "operator" {
				continue
			}
			for _, value := range field.Value.Each() {
				checkSource(p, r, field.Key, value)
			}
		}
	}
}

func checkSource(p *rule.Pass, r *records.Record, source string, value *node.Value) {
	m, ok := onlyPath.Find(value.String())
	name := m.Group("path")
	if _, isRecord := records.ParseName(path.Base(name)); !ok || isRecord {
		return // a path to a record is checked like any other
	}
	if !isPath(name) || isPlaceholder(name) || path.IsAbs(name) {
		return
	}
	repo := p.Repo()
	starts := []string{".", r.Log.Root, path.Dir(r.Path)}
	top, _, hasFolder := strings.Cut(name, "/")
	inOurFolder := slices.ContainsFunc(starts, func(dir string) bool { return isListed(repo, path.Join(dir, top)) })
	// Evidence is the project's own. An upstream "vercel/next.js" is not.
	isOwnEvidence := source == "evidence" && (hasFolder || tree.IsProse(name))
	if !inOurFolder && !isOwnEvidence {
		return
	}
	if top == ".." {
		starts = []string{path.Dir(r.Path)}
	}
	exists := slices.ContainsFunc(starts, func(dir string) bool { return mayExist(repo, path.Join(dir, name)) })
	if exists || slices.ContainsFunc(repo.Files, func(file string) bool { return strings.HasSuffix(file, "/"+name) }) {
		return
	}
	p.Warnf(value.Pos, "this basis is the path %s, which does not exist", name).About(r.ID)
}
