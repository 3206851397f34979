package links

// This file checks what a link leads to: any file from a record, and the place that a fragment names.

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

// A follower follows the links of one pass.
type follower struct {
	*rule.Pass
	anchors map[string]*outline.Anchors // by page; nil for one that cannot be read
}

// follow checks the links of a Markdown page. Of a page that is no record, it checks only those to records.
func (p *follower) follow(f *cite.File) {
	if !isMarkdown(f.Path) {
		return
	}
	record := p.Repo().At(f.Path)
	isHistory := f.Role.Has(tree.Dated)
	if record != nil {
		isHistory = !record.Shared && record.Standing().Stale()
	}
	if isHistory || (record == nil && !strings.Contains(f.Text, ".md#")) {
		return
	}
	page := f.Outline
	if record != nil && !record.Shared {
		page = record.Outline
	}
	for _, link := range page().Links() {
		if link.InTag {
			continue // a site may serve the page from another folder, and mends only Markdown's links
		}
		span := link.Target.Span()
		if fault := p.fault(f, record, link.Target.Text); fault != "" && !isReported(f, span) {
			p.Warnf(f.Pos(span.Start), "%s", fault).Until(f.Pos(span.End))
		}
	}
}

func isMarkdown(file string) bool { return outline.FormatOf(file) == outline.Markdown }

func isReported(f *cite.File, span source.Span) bool {
	return slices.ContainsFunc(f.DeadLinks, func(d cite.DeadLink) bool { return d.Start < span.End && span.Start < d.End })
}

// fault says what is wrong with a link's target, or returns "". The record is nil for any other page.
func (p *follower) fault(f *cite.File, record *records.Record, target string) string {
	written, fragment, _ := strings.Cut(target, "#")
	written, query, _ := strings.Cut(written, "?")
	isElsewhere := strings.Contains(written, ":") || strings.HasPrefix(written, "/")
	name, err := url.PathUnescape(written)
	if isElsewhere || err != nil {
		return ""
	}
	file := f.Path
	if name != "" {
		file = path.Join(path.Dir(f.Path), name)
	}
	switch {
	case record == nil && p.Repo().At(file) == nil:
		return ""
	case !p.Repo().Has(file):
		return p.missing(f.Path, name, written)
	case fragment == "" || query != "" || !isMarkdown(file):
		return ""
	}
	anchor, err := url.PathUnescape(fragment)
	if err != nil || isPlaceholder(anchor) || p.mayHaveAnchor(file, anchor) {
		return ""
	}
	if name == "" {
		return "this page has no heading or anchor #" + fragment
	}
	return written + " has no heading or anchor #" + fragment
}

func (p *follower) mayHaveAnchor(file, anchor string) bool {
	anchors, known := p.anchors[file]
	if !known {
		if page, err := p.Repo().Read(file, disk.MaxRecord); err == nil {
			anchors = outline.Read(file, page.Text).Anchors()
		}
		p.anchors[file] = anchors
	}
	return anchors == nil || anchors.MayHave(anchor)
}

// missing says that a page links to a file that is not there, unless that may be wrong.
func (p *follower) missing(page, name, written string) string {
	repo := p.Repo()
	file := path.Join(path.Dir(page), name)
	if mayExist(repo, file) || !isPath(name) || isPlaceholder(name) || mayBeRoute(repo, page, name) {
		return ""
	}
	if fromRoot := path.Clean(name); isListed(repo, fromRoot) {
		return written + " leads nowhere, since a link starts from its own page; write " +
			tree.Relative(path.Dir(page), fromRoot)
	}
	return written + " does not exist"
}
