package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// This file holds the signs that a record's authors know of a removal, or wanted it.

var (
	// "`Store` was renamed", "the legacy `Store`", "`Store` → `Disk`"
	removalWords = lazy.Regexp(`(?i)\b(?:(?:remov|delet|renam|replac|retir|deprecat|supersed|migrat|eliminat)\w*` +
		`|drop(?:ped)?|move[sd]?|was|were|legacy|old|obsolete|former(?:ly)?|previous(?:ly)?|originally` +
		`|no longer|used to|instead of|gone)\b|→|⇒|->|=>`)

	// What is code or an address says nothing: `queue.Remove()`, [plan](old/plan.md)
	notProse = lazy.Regexp("`[^`]*`" + `|\]\([^)]*\)|<!--.*?-->`)
)

// tellsOfRemoval reports whether any paragraph that has the name, or the heading above one, speaks of removal.
func tellsOfRemoval(page named.Page, all []named.Name, name named.Name) bool {
	return slices.ContainsFunc(all, func(other named.Name) bool {
		if other.Text != name.Text {
			return false
		}
		headings := page.Headings(other)
		underSuchHeading := len(headings) > 0 && mentionsRemoval(headings[0])
		return underSuchHeading || mentionsRemoval(page.Paragraph(other))
	})
}

func mentionsRemoval(text string) bool {
	return removalWords().MatchString(notProse().ReplaceAllString(text, " "))
}

// comment matches one of HTML, such as a waiver.
var comment = lazy.Regexp(`<!--(?s:.*?)-->`)

// squeeze joins the words of a text with single spaces, so that reflowing it or adding a comment changes nothing.
func squeeze(text string) string {
	return printable.OneLine(comment().ReplaceAllString(text, " "))
}

// hasLine reports whether a squeezed text has a line.
func hasLine(squeezed, line string) bool { return strings.Contains(squeezed, squeeze(line)) }

// cites reports whether a commit message names a record, by its id or by its file.
func cites(message string, r *records.Record) bool {
	isRecord := func(id scan.ID) bool { return slices.Contains(r.Log.Lookup(id.Ref), r) }
	ids := scan.New(source.Decode("message.txt", []byte(message))).IDs()
	namesFile := !r.Shared && strings.Contains(message, path.Base(r.Path))
	return namesFile || slices.ContainsFunc(ids, isRecord)
}

// amendment matches the line that opens one: "## Amendment 2", "> **Update (2026-03-01):** …", "Addendum: …".
var amendment = lazy.Regexp(`(?im)^[#=>*_ \t\d.()-]*` +
	`(?:(?:amendment|amended|addendum|erratum|errata|correction)s?\b|updated?[ *_]*(?:$|[:(\d—–-]))`)

// amendedSince reports whether a record has gained an amendment, in its own text or by another record.
func amendedSince(d Drift, then *source.File, t *timeline) bool {
	count := func(f *source.File) int { return len(amendment().FindAllStringIndex(f.Text, -1)) }
	if count(d.Record.File) > count(then) {
		return true
	}
	isLaterAmendment := func(e *records.Edge) bool {
		return e.From.InForce() && t.pathBefore(d.Commit, e.From.Path) == ""
	}
	return slices.ContainsFunc(d.Record.In(records.Amends, records.Supersedes), isLaterAmendment)
}
