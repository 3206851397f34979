package site

// This file fills the templates.

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/render"
	"github.com/adrvet/adrvet/records/outline"
)

//go:embed templates assets
var embedded embed.FS

// A page is what a template is given.
type page struct {
	Site    *site
	Title   string
	Section string // the page that the menu marks
	Body    any

	name, template string
}

// A recordPage is the body of a record's page.
type recordPage struct {
	*entry
	Text    render.Document
	Fields  []field
	Citing  [][]place
	targets *targets
}

// files returns each file of the site, by name.
func (s *site) files() (map[string][]byte, error) {
	files, err := assets()
	if err != nil {
		return nil, err
	}
	texts := s.renderRecords()
	for _, text := range texts {
		maps.Copy(files, text.targets.images)
		s.notes = append(s.notes, text.targets.notes...)
	}
	if files[tree.SitePrefix+"words.js"], err = searchIndex(texts); err != nil {
		return nil, err
	}

	templates, err := template.New("").Funcs(functions).ParseFS(embedded, "templates/*.html")
	if err != nil {
		return nil, err
	}
	pages := s.pages(texts)
	filled := make([]bytes.Buffer, len(pages))
	failures := make([]error, len(pages))
	parallel.Each(len(pages), func(_, i int) {
		// A template would drop this comment.
		fmt.Fprintf(&filled[i], "<!doctype html>\n<!-- %s -->\n", tree.SiteHeader)
		failures[i] = templates.ExecuteTemplate(&filled[i], pages[i].template, pages[i])
	})
	for i, p := range pages {
		files[p.name] = filled[i].Bytes()
	}
	return files, errors.Join(failures...)
}

var functions = template.FuncMap{
	"count":    suggest.Count,
	"join":     strings.Join,
	"breaches": breaches,
	"split":    strings.Split,
	"isOdd":    func(n int) bool { return n%2 == 1 },
}

func breaches(n int) string {
	if n == 1 {
		return "1 breach"
	}
	return fmt.Sprintf("%d breaches", n)
}

// assets returns the files that every site has, each below the header that marks it as ours.
func assets() (map[string][]byte, error) {
	comments := map[string]string{"icon.svg": "<!-- %s -->", "search.js": "// %s", "style.css": "/* %s */"}
	files := map[string][]byte{}
	for name, comment := range comments {
		text, err := embedded.ReadFile("assets/" + name)
		if err != nil {
			return nil, err
		}
		files[tree.SitePrefix+name] = fmt.Appendf(nil, comment+"\n%s", tree.SiteHeader, text)
	}
	return files, nil
}

func (s *site) renderRecords() []recordPage {
	texts := make([]recordPage, len(s.Entries))
	parallel.Each(len(texts), func(_, i int) {
		e := s.Entries[i]
		t := &targets{site: s, from: e.Record(), images: map[string][]byte{}}
		texts[i] = recordPage{entry: e, Citing: s.citingFiles(e), targets: t}
		if e.isOurs() {
			texts[i].Text, texts[i].Fields = e.text(t), e.fields(t)
		}
	})
	return texts
}

func (s *site) pages(texts []recordPage) (pages []page) {
	add := func(name, template, section, title string, body any) {
		pages = append(pages, page{Site: s, Title: title, Section: section, Body: body, name: name, template: template})
	}
	add(FrontPage, FrontPage, FrontPage, "Decisions", s.front())
	add(lineagePage, lineagePage, lineagePage, "Lineage", s.Lineages)
	add(findingsPage, findingsPage, findingsPage, "Findings", s.broken())
	if len(s.Ledger) > 0 {
		add(capabilitiesPage, capabilitiesPage, capabilitiesPage, "Capabilities", s.Ledger)
	}
	for _, text := range texts {
		add(text.Page, "record.html", FrontPage, text.ID+": "+text.Name, text)
	}
	for _, f := range s.Folders {
		add(f.Page, "folder.html", codePage, "What binds "+f.Name, f)
	}
	return pages
}

// searchIndex returns a script that holds the words of each record. A page on disk may load a script, but not data.
func searchIndex(texts []recordPage) ([]byte, error) {
	lists := make([]string, len(texts))
	parallel.Each(len(texts), func(_, i int) {
		text := texts[i]
		seen := map[string]bool{}
		tags := strings.Join(text.Tags, " ")
		words := outline.Words(strings.Join([]string{text.ID, text.Number, text.Title, tags, text.Text.Text}, " "))
		words = slices.DeleteFunc(words, func(word string) bool {
			isRepeat := seen[word]
			seen[word] = true
			return isRepeat
		})
		lists[i] = " " + strings.Join(words, " ")
	})
	index := map[string]string{}
	for i, text := range texts {
		index[text.Page] = lists[i]
	}
	data, err := json.MarshalIndent(index, "", "")
	return fmt.Appendf(nil, "// %s\nconst wordsOfPage = %s;\n", tree.SiteHeader, data), err
}
