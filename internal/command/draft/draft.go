// Package draft writes a new record in the manner of its log.
package draft

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/command/change"
	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// A Draft is a record to be written.
type Draft struct {
	Repo        *records.Repo
	Log         *records.Log
	Title, Date string
	Domain      string      // an area that adr.yaml declares, or a subfolder
	Here        string      // the working directory, from the root
	Body        string      // the sections, in place of prompts
	Fields      *node.Value // the frontmatter that was given, under adr/v1

	// Set by Add.
	Path  string
	Notes []string

	dir    string
	domain *contract.Domain
	peers  []*records.Record // the latest records of the same folder and series
	shared *records.Record   // the last record, if one file holds them all
	number int               // 0 where records are named by date
	digits string
}

// Add chooses the record's number and path, and adds it to a plan.
func (d *Draft) Add(plan *change.Plan) error {
	if markdown.Escape(d.Title) == "" {
		return errors.New("the title is empty")
	}
	if err := d.place(); err != nil {
		return err
	}
	if err := d.name(); err != nil {
		return err
	}
	if d.shared != nil {
		end := len(strings.TrimRight(d.shared.File.Text[:d.shared.Body.End], "\n"))
		text := d.skeleton(title{heading: d.prefix() + markdown.Escape(d.Title)})
		return plan.Edit(d.shared.File, source.Edit{Start: end, End: end, New: "\n\n" + strings.TrimRight(text, "\n")})
	}
	text, err := d.text()
	if err != nil {
		return err
	}
	if len(d.peers) > 0 {
		ends, _ := d.peers[len(d.peers)-1].File.Raw(source.Edit{New: text})
		text = ends.New
	}
	return plan.Create(d.Path, []byte(text))
}

// A title is one way to write the title.
type title struct {
	heading string
	exact   bool // the frontmatter gives it too
}

// text writes the record with the plainest heading from which the title reads back.
func (d *Draft) text() (string, error) {
	prefix, numbered := d.prefix(), "ADR-"+d.digits+": "
	if d.number == 0 {
		numbered = "ADR: "
	}
	var titles []title
	if escaped := markdown.Escape(d.Title); escaped == d.Title || !mayMislead().MatchString(d.Title) {
		titles = append(titles, title{prefix + d.Title, false}, title{numbered + d.Title, false})
	}
	titles = append(titles, title{prefix + markdown.Escape(d.Title), true}, title{numbered + markdown.Escape(d.Title), true})
	if strings.EqualFold(path.Ext(d.Path), ".toml") {
		titles = []title{{heading: prefix + d.Title}, {heading: numbered + d.Title}} // a string holds anything
	}
	for _, t := range titles {
		text, err := d.render(t)
		if err != nil {
			return "", err
		}
		r := d.read(text)
		if number := r.HeadingNumber(); r.Title == d.Title && r.Heading.Text != "" && (number == "" || number == fmt.Sprint(d.number)) {
			return text, nil
		}
	}
	return "", fmt.Errorf("the title %q would not read back from a record in this log's format", d.Title)
}

var mayMislead = lazy.Regexp(`[<\\\pC\p{Zl}\p{Zp}]|\]\(|adrvet:`)

func (d *Draft) read(text string) *records.Record {
	return d.Log.Draft(source.Decode(d.Path, []byte(text)))
}

func (d *Draft) render(t title) (string, error) {
	switch template := d.template(); {
	case d.Log.Typed():
		return d.typed(t, template), nil
	case strings.EqualFold(path.Ext(d.Path), ".toml"):
		return d.toml(t), nil
	case template != nil && d.Body == "":
		return d.fill(template, t)
	}
	return d.skeleton(t), nil
}

var lastNumber = lazy.Regexp(`\d+(?:\.\d+)?[a-z]?(\D*)$`)

// prefix returns what the log's headings have before the title, with the new number.
func (d *Draft) prefix() string {
	if len(d.peers) == 0 && d.Log.Typed() {
		return "ADR-" + d.digits + ": "
	} else if len(d.peers) == 0 {
		return fmt.Sprintf("%d. ", d.number)
	}
	return commonest(d.peers, func(r *records.Record) string {
		prefix, ok := strings.CutSuffix(r.Heading.Text, markdown.Plain(r.Title))
		if !ok {
			prefix, ok = strings.CutSuffix(r.Heading.Text, markdown.Plain(markdown.Escape(r.Title)))
		}
		m := lastNumber().FindStringSubmatchIndex(prefix)
		switch {
		case !ok || m != nil && d.number == 0:
			return ""
		case m == nil:
			return prefix
		}
		written, _, _ := strings.Cut(prefix[m[0]:m[2]], ".")
		width := 0
		if written[0] == '0' || len(written) == len(d.digits) {
			width = len(written)
		}
		return fmt.Sprintf("%s%0*d%s", prefix[:m[0]], width, d.number, prefix[m[2]:])
	})
}

// status returns the log's word for a record that is not decided yet.
func (d *Draft) status() string {
	word := d.Log.Config.Defaults.Get("status").String()
	if status, _, _ := d.Log.ReadStatus(word); status == records.Proposed {
		return word
	}
	return edit.StatusWord(&records.Record{Log: d.Log}, records.Proposed)
}

func prompt(asks string) string { return records.PromptMark + " " + asks }

// What to ask for under a heading, by a word in it.
var questions = [][2]string{
	{"context", "what made a decision necessary"},
	{"driver", "what the choice turns on"},
	{"alternative", "what else was weighed, if anything, and why it lost"},
	{"option", "what was weighed"},
	{"consequence", "what becomes easier, and what harder"},
	{"decision", "what is decided, and why"},
}

func questionFor(heading string) string {
	for _, q := range questions {
		if strings.Contains(strings.ToLower(heading), q[0]) {
			return q[1]
		}
	}
	return ""
}

func question(heading string) string {
	return prompt(cmp.Or(questionFor(heading), "write this section"))
}
