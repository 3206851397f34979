// Package draft writes a new record in the manner of its log.
package draft

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Draft is a record to be written.
type Draft struct {
	Repo        *records.Repo
	Log         *records.Log
	Title, Date string
	Domain      string      // an area that adr.yaml declares, or a subfolder
	Number      string      // the number that is wanted; "" for the next
	Here        string      // the working directory, from the root
	Body        string      // the sections, in place of prompts
	Governs     []string    // the places with which to start a block of constraints
	Fields      *node.Value // the frontmatter that was given, under adr/v1

	// Set by Add.
	Path  string
	Notes []string

	dir    string
	domain *contract.Domain
	peers  []*records.Record // the latest records of the same folder and series
	shared *records.Record   // the last record, if one file holds them all
	moving *records.Record   // the record that is being renumbered, if any
	number int               // 0 where records are named by date
	digits string
}

// Add chooses the record's number and path, and adds it to a plan.
func (d *Draft) Add(ctx context.Context, plan *change.Plan) error {
	if outline.Escape(d.Title) == "" {
		return errors.New("the title is empty")
	}
	if err := d.checkPlaces(); err != nil {
		return err
	}
	if err := d.place(); err != nil {
		return err
	}
	if err := d.name(ctx); err != nil {
		return err
	}
	if d.shared != nil {
		return d.appendToSharedFile(plan)
	}
	text, err := d.text()
	if err != nil {
		return err
	}
	if last := d.lastPeer(); last != nil {
		withItsLineEnds, _ := last.File.Raw(source.Edit{New: text})
		text = withItsLineEnds.New
	}
	return plan.Create(d.Path, []byte(text))
}

// appendToSharedFile adds the record as a section, below the last one in a file that holds the whole log.
func (d *Draft) appendToSharedFile(plan *change.Plan) error {
	file := d.shared.File
	end := len(strings.TrimRight(file.Text[:d.shared.Body.End], "\n"))
	text := d.skeleton(title{heading: d.headingPrefix() + outline.Escape(d.Title)})
	text = d.withBlock(text, d.shared.Headings()[0].Level+1)
	return plan.Edit(file, source.Edit{Start: end, End: end, New: "\n\n" + strings.TrimRight(text, "\n")})
}

// text writes the record with the plainest heading from which the title reads back.
func (d *Draft) text() (string, error) {
	for _, t := range d.titles() {
		text, err := d.render(t)
		if err != nil {
			return "", err
		}
		if d.format() != outline.TOML {
			text = d.withBlock(text, 2)
		}
		if d.titleReadsBack(text) {
			return text, nil
		}
	}
	return "", fmt.Errorf("the title %q would not read back from a record in this log's format", d.Title)
}

func (d *Draft) render(t title) (string, error) {
	template := d.template()
	switch {
	case d.Log.Typed():
		return d.v1Record(t, template), nil
	case d.format() == outline.TOML:
		return d.tomlRecord(t), nil
	case template != nil && d.Body == "":
		return d.fill(template, t)
	}
	return d.skeleton(t), nil
}

func (d *Draft) format() outline.Format { return outline.FormatOf(d.Path) }

// read parses text as if it were the new record.
func (d *Draft) read(text string) *records.Record {
	return d.Log.Draft(source.Decode(d.Path, []byte(text)))
}

// givenBody returns the sections that were given.
func (d *Draft) givenBody() string {
	return strings.Trim(strings.ReplaceAll(d.Body, "\r\n", "\n"), "\n") + "\n"
}

// withAlternatives adds the section that a log's policy asks for.
func (d *Draft) withAlternatives(sections []string) []string {
	has := slices.ContainsFunc(sections, func(name string) bool {
		return strings.Contains(strings.ToLower(name), "alternative") || strings.Contains(strings.ToLower(name), "option")
	})
	if d.Log.Config.Policy.Alternatives == nil || has {
		return sections
	}
	return append(sections, "Alternatives Considered")
}
