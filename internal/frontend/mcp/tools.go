package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/checking"
	"github.com/adrvet/adrvet/internal/command/report"
	"github.com/adrvet/adrvet/internal/command/search"
	"github.com/adrvet/adrvet/internal/command/show"
	"github.com/adrvet/adrvet/internal/command/suggestions"
	"github.com/adrvet/adrvet/internal/command/try"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/command/why"
	"github.com/adrvet/adrvet/internal/command/workspace"
)

// tools answers the calls.
type tools Options

type whyArguments struct {
	Paths []string `json:"paths" jsonschema:"files or folders, which need not exist yet; PATH:LINE for one line"`
}

func (t tools) why(ctx context.Context, args whyArguments) (string, error) {
	if len(args.Paths) == 0 {
		return "", errors.New("paths is empty; name a file or a folder")
	}
	if err := t.Workspace.Confine(args.Paths...); err != nil {
		return "", err
	}
	targets, err := why.Locate(t.Workspace, args.Paths)
	if err != nil {
		return "", err
	}
	for _, target := range targets {
		if err := t.Workspace.Confine(target.Name); err != nil { // without its line, it may be a link
			return "", err
		}
	}
	answers, notes, err := why.Ask(ctx, t.Workspace, targets)
	return t.page(targets[0].Root, answers, notes), err
}

type showArguments struct {
	ID string `json:"id" jsonschema:"the record's number, id, file name or path"`
}

func (t tools) show(ctx context.Context, args showArguments) (string, error) {
	if err := t.Workspace.Confine(args.ID); err != nil {
		return "", err
	}
	snap, err := t.Workspace.Open(ctx)
	if err != nil {
		return "", err
	}
	r, err := t.Workspace.Find(snap.Repo(), args.ID)
	if err != nil {
		return "", err
	}
	detail, notes, err := show.Record(ctx, snap, r)
	if err != nil {
		return "", err
	}
	detail.Text = "" // every record's follows, as a quotation
	text := t.page(snap.Root, detail, append(notes, workspace.LogNotes(snap.Repo())...))
	if body := strings.TrimSpace(r.File.Text[r.Body.Start:r.Body.End]); body != "" {
		text += "\nText\n" + quote("  > ", body)
	}
	return text, nil
}

type searchArguments struct {
	Query string `json:"query" jsonschema:"the words to look for; a record need not have them all"`
	Limit uint   `json:"limit,omitempty" jsonschema:"the most records to give; 10 by default"`
}

func (t tools) search(ctx context.Context, args searchArguments) (string, error) {
	snap, err := t.Workspace.Open(ctx)
	if err != nil {
		return "", err
	}
	repo := snap.Repo()
	rows, _, err := view.Filter{}.Select(repo)
	if err != nil {
		return "", err
	}
	if rows, err = search.Rank(repo, rows, args.Query); err != nil {
		return "", err
	}

	notes := workspace.LogNotes(repo)
	if len(rows) == 0 {
		notes = append(notes, "no record has any of these words")
	}
	if limit := cmp.Or(args.Limit, 10); uint(len(rows)) > limit {
		notes = append(notes, fmt.Sprintf("these are the best %d of %s", limit, suggest.Count(len(rows), "record")))
		rows = rows[:limit]
	}
	return t.page(snap.Root, view.Digest(rows), notes), nil
}

type checkArguments struct {
	Paths []string `json:"paths,omitempty" jsonschema:"files or folders to check; the whole repository by default"`
}

func (t tools) check(ctx context.Context, args checkArguments) (string, error) {
	if err := t.Workspace.Confine(args.Paths...); err != nil {
		return "", err
	}
	root, paths, err := checking.Locate(t.Workspace, args.Paths)
	if err != nil {
		return "", err
	}
	snap, err := t.Workspace.OpenAt(ctx, root, "")
	if err != nil {
		return "", err
	}
	res, err := checking.Run(ctx, snap, checking.Options{Rules: t.Rules, Paths: paths})
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = report.Text{Root: root, Dir: t.Workspace.Dir}.Write(&out, res)
	return out.String(), err
}

type tryArguments struct {
	Lines []string `json:"lines" jsonschema:"constraint lines, such as: forbid import database/sql in web"`
}

func (t tools) try(ctx context.Context, args tryArguments) (string, error) {
	if len(args.Lines) == 0 {
		return "", errors.New("lines is empty; give a constraint")
	}
	answers, err := try.Here(ctx, t.Workspace, args.Lines)
	return t.page(t.Workspace.Root(), answers, nil), err
}

type suggestArguments struct {
	Records []string `json:"records,omitempty" jsonschema:"numbers, ids or paths; every record in force by default"`
}

func (t tools) suggest(ctx context.Context, args suggestArguments) (string, error) {
	if err := t.Workspace.Confine(args.Records...); err != nil {
		return "", err
	}
	snap, err := t.Workspace.Open(ctx)
	if err != nil {
		return "", err
	}
	list, notes, err := suggestions.Ask(ctx, t.Workspace, snap, args.Records, nil)
	return t.page(snap.Root, list, notes), err
}

// page writes an answer as the command line does, and then what it leaves out.
func (t tools) page(root string, answer interface{ Write(*view.Page) }, notes []string) string {
	page := &view.Page{Root: root, Dir: t.Workspace.Dir}
	answer.Write(page)
	for _, note := range notes {
		page.Linef("note: %s", note)
	}
	return page.String()
}
