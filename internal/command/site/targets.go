package site

// This file says where the links and the ids in a record's text lead.

import (
	"path"
	"strings"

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
	ids := t.idsIn(text)
	if len(ids) == 0 {
		return nil
	}
	inUpstream := map[int][]*records.Record{}
	for _, c := range t.snap.UpstreamsIn(t.from.Path, text) {
		inUpstream[c.Start] = c.Records
	}
	for _, id := range ids {
		meant, isUpstream := inUpstream[id.Start]
		if !isUpstream {
			meant = t.from.Log.Find(id.Ref)
		}
		if len(meant) == 1 && meant[0] != t.from {
			e := t.entryOf[meant[0]]
			found = append(found, render.Mention{Span: id.Span, Address: e.Page, Title: e.Name + " (" + e.Badge() + ")"})
		}
	}
	return found
}

// idsIn reads the ids that say "ADR" or, in a record such as DR-6, those with its own prefix.
func (t *targets) idsIn(text string) []scan.ID {
	prefix := "ADR"
	if t.from.Prefixed {
		prefix = t.from.ID[:strings.IndexAny(t.from.ID+"0", "0123456789")]
	}
	if !strings.Contains(text, prefix) {
		return nil
	}
	file := scan.New(source.Decode("text.txt", []byte(text)))
	if file.Text != text {
		return nil // decoding moved the offsets
	}
	if !t.from.Prefixed {
		return file.IDs()
	}
	ids := file.PrefixedIDs(prefix)
	for i := range ids {
		ids[i].Owner, ids[i].Series = t.from.Owner, t.from.Series
	}
	return ids
}
