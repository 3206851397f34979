// Package requiredrecord checks that a change to a guarded path comes with a record.
package requiredrecord

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

const doc = `check that a change to a guarded path comes with a record

With "policy.required-record", it is an error if a file that matches "paths" was
changed, added or deleted since the base, and no record was written or amended.
It is a warning if one of the paths matches no file.

A change that needs no record takes a waiver with a reason, anywhere in the file
or on a line of a commit message. A waiver excuses one change: once it is in the
base, it is spent.

Reported, with no other change:

	git rm api/v1/orders.proto

Passes after:

	git commit -m "Remove orders" -m "adrvet:ignore required-record never released"`

const id = "required-record"

// Analyzer is the required-record rule.
var Analyzer = suite.Rule(id, doc, run, rule.Declare(rule.Needs{History: turnedOn, Files: guarded}))

func turnedOn(log *records.Log) bool { return log.Config.Policy.RequiredRecord != nil }

// guarded returns the files that may not change without a record.
func guarded(repo *records.Repo, log *records.Log) []string {
	if !turnedOn(log) {
		return nil
	}
	return tree.Matching(repo.Files, guardedRoot(log), log.Config.Policy.RequiredRecord.Paths.Texts()...)
}

// guardedRoot returns where the policy's paths start. An adr.yaml above its logs speaks for all that is below it.
func guardedRoot(log *records.Log) string {
	if dir := path.Dir(log.Config.Path); tree.Within(log.Root, dir) {
		return dir
	}
	return log.Root
}

func run(p *rule.Pass) {
	// A waiver counts only while it is new, and may be in a commit's message. No other rule may judge its own.
	s := suite.Scope(p)
	s.Report(id).OwnWaivers = true
	p.KeepWaivers()
	for _, log := range p.Logs() {
		if !turnedOn(log) || p.Compare(log) == nil {
			continue
		}
		if err := check(p, s, log); err != nil {
			p.Uncheckedf(log.SettingsPos(), "%s could not compare with the base: %v", id, err)
		}
	}
}

func check(p *rule.Pass, s *scope.Scope, log *records.Log) error {
	h := s.History()
	past, err := h.Before()
	if err != nil {
		return err
	}
	globs := log.Config.Policy.RequiredRecord.Paths.Texts()
	root := guardedRoot(log)
	for _, glob := range log.Config.Policy.RequiredRecord.Paths {
		isIdle := tree.Matching(p.Repo().Files, root, glob.Text) == nil && tree.Matching(past.Files, root, glob.Text) == nil
		if isIdle && !isWaived(s.Text(glob.Pos.Filename), glob.Pos.Line) {
			p.Warnf(glob.Pos, "%q matches no file, so it guards nothing; mend it, or waive this if such files are yet to come",
				glob.Text).About(glob.Text)
		}
	}
	changed, err := p.Changed()
	changed = tree.Matching(changed, root, globs...)
	if err != nil || len(changed) == 0 || answered(p.Repo(), past, root) {
		return err
	}
	if waived, err := h.Waives(id); err != nil || waived {
		return err
	}
	if history.MessageWaives(s.Message, id) {
		return nil
	}
	if s.AwaitsMessage {
		p.Notef("%s waits for the commit's message, which may waive it; the hook adrvet-commit-msg reads that", id)
		return nil
	}
	before, err := past.Texts(changed)
	for _, file := range changed {
		var spent []string
		if before[file] != nil {
			spent = reasons(scan.New(before[file]))
		}
		if !hasNew(reasons(s.Text(file)), spent) {
			p.Errorf(source.Start(file), "%s is guarded, and has changed since %s with no new or amended record; "+
				"write one, or add a new waiver: adrvet:ignore %s REASON", file, h.Base().Ref, id).
				About(id).
				OfChange(past.ID(file), contents(p, file))
		}
	}
	return err
}

func isWaived(settings *scan.File, line int) bool {
	covers := func(w scan.Waiver) bool { return w.Covers(id, line) }
	return settings != nil && slices.ContainsFunc(settings.Waivers(), covers)
}

// contents returns what tells one version of a file from another.
func contents(p *rule.Pass, file string) string {
	const limit = 16 * disk.MaxSource // a guarded file need not be text
	f, err := p.Repo().Read(file, limit)
	if errors.Is(err, fs.ErrNotExist) {
		return "deleted"
	}
	if err != nil {
		return "unreadable"
	}
	return "text " + f.Text
}

// answered reports whether a record of a log below root is new, or says something that it did not.
func answered(repo *records.Repo, past *history.Past, root string) bool {
	for r := range repo.Records() {
		if r.Archived || r.Outcome().Dropped() || !tree.Within(r.Log.Root, root) || strings.TrimSpace(r.File.Text) == "" {
			continue
		}
		if old := past.Was(r); old == nil || !frozentext.Same(old, r) {
			return true
		}
	}
	return false
}

// reasons returns the reason of each waiver of this rule in a file.
func reasons(f *scan.File) (all []string) {
	if f == nil {
		return nil
	}
	for _, w := range f.Waivers() {
		if slices.Contains(w.Rules, id) && w.Reason != "" {
			all = append(all, w.Reason)
		}
	}
	return all
}

// hasNew reports whether a file has a waiver that the base did not.
func hasNew(reasons, spent []string) bool {
	isNew := func(reason string) bool { return !slices.Contains(spent, reason) }
	return len(reasons) > len(spent) || slices.ContainsFunc(reasons, isNew)
}
