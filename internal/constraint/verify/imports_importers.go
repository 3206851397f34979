package verify

// This file groups a domain's files by what they import, so that a line visits only those that may break it.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/imports/resolve"
)

// importers is the files that import one thing.
type importers struct {
	edge  *imports.Edge // one of their imports of it; nil if they could import anything
	files []string
}

// mayImport returns those of a line's files that may import one of its things themselves.
func (k *importCheck) mayImport() []string {
	var files []string
	for _, group := range k.domainOf(k.Constraint).importers.Get(k.groupImporters) {
		if group.edge == nil || k.isListed(group.edge) {
			files = append(files, group.files...)
		}
	}
	return sorted(files)
}

func (k *importCheck) groupImporters() []*importers {
	type target struct {
		family, path, names string
		origin              resolve.Origin
	}
	files := k.filesOf(k.Constraint)
	if k.graph.Load(k.ctx, files) != nil {
		return nil
	}
	anything := &importers{}
	groups := []*importers{anything}
	byTarget := map[target]*importers{}
	for _, file := range files {
		node := k.graph.Of(file)
		isOpen := func(e *imports.Edge) bool { return e.Wildcard || e.Origin == resolve.Unknown }
		if node.Fault != "" || slices.ContainsFunc(node.Edges, isOpen) {
			anything.files = append(anything.files, file)
			continue
		}
		for _, e := range node.Edges {
			key := target{family: string(e.Family), path: e.Path, names: strings.Join(e.Names, " "), origin: e.Origin}
			if byTarget[key] == nil {
				byTarget[key] = &importers{edge: e}
				groups = append(groups, byTarget[key])
			}
			byTarget[key].files = append(byTarget[key].files, file)
		}
	}
	return groups
}
