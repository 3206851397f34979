package cite

// This file finds what a number may mean when no log has it.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// indexByDigits returns the files whose names hold a number, by the first.
func (r *Resolver) indexByDigits() map[string][]string {
	const digits = "0123456789"
	files := map[string][]string{}
	for _, file := range r.repo.Files {
		name := path.Base(file)
		if at := strings.IndexAny(name, digits); at >= 0 {
			number := strings.TrimSuffix(name[at:], strings.TrimLeft(name[at:], digits))
			files[number] = append(files[number], file)
		}
	}
	return files
}

// PageOutsideLogs returns a page that has the cited number and a status, as proposals/0064-plugins.md may.
// It returns "" if there is none.
func (c Citation) PageOutsideLogs() string {
	return c.File.resolver.pageOutsideLogs(c.File.Text[c.Digits.Start:c.Digits.End])
}

func (r *Resolver) pageOutsideLogs(digits string) string {
	return r.outside.Get(digits, func() string {
		for _, file := range r.byDigits()[digits] {
			name, _ := records.ParseName(path.Base(file))
			if name.Digits != digits || r.repo.At(file) != nil || tree.RoleOf(file).Has(unread|tree.Test|tree.Wiki) {
				continue
			}
			if f, err := r.repo.Read(file, disk.MaxRecord); err == nil && page.SurveyOf(outline.Read(file, f.Text)).HasStatusLine() {
				return file
			}
		}
		return ""
	})
}

// linksToOwnPage reports whether an id links to a page that has its number, and is in no log.
func (r *Resolver) linksToOwnPage(c Citation) bool {
	target, _, _ := strings.Cut(c.Link, "#")
	_, isNamedLikeRecord := records.ParseName(path.Base(target))
	return isNamedLikeRecord && r.repo.Has(path.Join(path.Dir(c.File.Path), target))
}

// findDefined returns the numbers that a page itself decides, each under a heading such as "### ADR-7: Cache".
func (f *File) findDefined() map[string]bool {
	defined := map[string]bool{}
	if !f.Prose {
		return defined
	}
	for _, h := range f.Outline().Sections {
		number := announcedNumber(h.Text)
		if number != "" && fold(f.Text[min(h.Body, h.End):h.End]).has("record fields") {
			defined[number] = true
		}
	}
	if s := page.SurveyOf(f.Outline()); s.Status != "" && announcedNumber(s.Title) != "" {
		defined[announcedNumber(s.Title)] = true // a record whose file name lacks its number
	}
	return defined
}

// announcedNumber returns the 7 of "ADR-007: Cache". It is "" for "7. Cache" and "ADR-OPS-7: Cache".
func announcedNumber(heading string) string {
	if naming.TitleDigits(heading) == "" {
		return ""
	}
	return naming.TitleNumber(heading, "")
}

// noteDefinition lets other files cite a number that the page decides, unless the page is old or only an example.
func (f *File) noteDefinition(number string) {
	if !f.kind().past && !f.isTemplate() && !slices.Contains(f.Defines, number) {
		f.Defines = append(f.Defines, number)
	}
}
