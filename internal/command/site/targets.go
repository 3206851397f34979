package site

// This file says where the links and the ids in a record's text lead.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/render"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// targets is the [render.Targets] of one record.
type targets struct {
	*site
	from *records.Record

	images map[string][]byte // to be copied, by their new names
	inline int               // the bytes of those that the page itself holds
	notes  []string
}

// pathOf returns the path from the root that a link means. It may lead outside.
func (t *targets) pathOf(link string) string {
	if fromRoot, ok := strings.CutPrefix(link, "/"); ok {
		return path.Clean(fromRoot)
	}
	return path.Join(path.Dir(t.from.Path), link)
}

func (t *targets) Link(link string) string {
	repo := t.snap.Repo()
	file := t.pathOf(link)
	for _, name := range []string{file, file + path.Ext(t.from.Path)} { // Sphinx and MkDocs allow the stem
		if r := repo.At(name); r != nil && !r.Shared {
			return t.entryOf[r].Page
		}
	}
	if repo.Has(file) || len(tree.Below(repo.Files, file)) > 0 {
		return t.place(file, 0).Address
	}
	return ""
}

// Mentions finds the ids of other records. A number that two records share leads to neither.
func (t *targets) Mentions(text string) (found []render.Mention) {
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	file := source.Decode(t.from.Path, []byte(text))
	if file.Text != text {
		return nil // decoding moved the offsets
	}
	for _, c := range t.snap.InHistory(scan.New(file)) {
		if meant := soleRecordOf(c); meant != nil && meant != t.from {
			e := t.entryOf[meant]
			found = append(found, render.Mention{Span: c.Span, Address: e.Page, Title: e.Name + " (" + e.Badge() + ")"})
		}
	}
	return found
}

// soleRecordOf prefers the record with the very number to its parts. It returns nil if that leaves several.
func soleRecordOf(c cite.Citation) *records.Record {
	meant := c.Records
	if len(meant) > 1 {
		meant = slices.DeleteFunc(slices.Clone(meant), func(r *records.Record) bool { return r.Number != c.Number })
	}
	if len(meant) != 1 {
		return nil
	}
	return meant[0]
}
