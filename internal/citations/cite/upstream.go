package cite

// This file works out which ids mean an upstream's records.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records"
)

// Logs returns the logs in which the citation was looked up.
func (c Citation) Logs() []*records.Log {
	if c.named != nil {
		return []*records.Log{c.named}
	}
	return c.File.Logs
}

// Upstream returns the upstream in which the citation was looked up, or nil.
func (c Citation) Upstream() *records.Upstream {
	if logs := c.Logs(); len(logs) == 1 {
		return c.File.resolver.repo.Upstream(logs[0].Upstream)
	}
	return nil
}

// UpstreamsIn returns the citations in a short text that say which upstream they mean. No sign is read.
func (r *Resolver) UpstreamsIn(text *scan.File) []Citation {
	f := r.newFile(text)
	f.ids = r.ids(text)
	for _, id := range f.ids {
		if c, _ := r.resolve(f, id); c.named != nil {
			f.Citations = append(f.Citations, c)
		}
	}
	f.byID = len(f.Citations)
	for _, p := range f.paths {
		r.followUpstream(f, p, true)
	}
	return f.Citations
}

// inUpstream returns a citation as one of an upstream's log.
func (r *Resolver) inUpstream(c Citation, log *records.Log) Citation {
	c.named = log
	if strings.EqualFold(c.Owner, log.Upstream) && !log.Uses(c.Ref) { // PLATFORM-ADR-7
		c.Text = strings.TrimPrefix(c.Text, c.Owner+"-")
		c.Owner = ""
	}
	c.Records = r.lookup(log, c.ID)
	c.Text = log.Upstream + " " + c.Text
	return c
}

// namedUpstream returns the log of the upstream that a citation says it means, or nil.
// The citation has been looked up in the logs of its file.
func (r *Resolver) namedUpstream(c Citation) *records.Log {
	if len(r.upstreams) == 0 {
		return nil
	}
	if u, _ := r.linkedUpstream(c.File, c.Link); u != nil {
		return u.Log
	}
	if u := r.repo.Upstream(nameBefore(c)); u != nil && r.linked(c.File, c.Link) == nil {
		return u.Log
	}
	if log := r.linkedBeside(c); log != nil {
		return log
	}
	return r.onlyUser(c)
}

var (
	// The "platform" of "platform ADR-7", "**platform**'s [ADR-7]" and "platform/ADR-7".
	// Not that of "cross-platform ADR-7" or "on this platform (ADR-7)".
	wordBefore = lazy.Regexp("(?:^|[^\\w-])_*(\\w[\\w-]*?)[*_`]*(?:['’]s)?" + // the word
		"(?:[ \\t\u00a0]+|[/#-]|(\\s*\\n[\\s/#*>;-]*))[*_`\\[]*$") // a gap, or a line end and a comment's opener

	// The "ADR-1, ADR-2 and " before a later id of a list.
	listBefore = lazy.Regexp(`(?:(?:[A-Z]+s?[- ])?[\d.]+(?:,? and |,? or |, ?|/| & ))+$`)
)

// nameBefore returns the word that stands before an id, or is its owner. Only if the id is not of the file's own log
// may that word be on the line above, or stand before an earlier id of the same list.
func nameBefore(c Citation) string {
	const reach = 120
	if c.Owner != "" && c.File.resolver.repo.Upstream(c.Owner) != nil && !c.resolves() {
		return c.Owner
	}
	before := c.File.Text[max(0, c.Start-reach):c.Start]
	if isBareNumber := c.Start == c.Digits.Start; isBareNumber || !c.resolves() { // the 2 of "ADRs 1 and 2"
		before = listBefore().ReplaceAllString(before, "")
	}
	m := wordBefore().FindStringSubmatch(before)
	if m == nil || (m[2] != "" && c.resolves()) {
		return ""
	}
	return m[1]
}

// linkedBeside returns the log of an upstream to whose record with the citation's number its line has a link:
//
//	Follows ADR-7, https://example.com/acme/architecture/blob/main/adr/0007-cache.md
func (r *Resolver) linkedBeside(c Citation) *records.Log {
	for _, p := range c.File.paths {
		if c.Link != "" || p.Name.Family() != c.Family() {
			continue
		}
		passage := c.File.Passage(c.Start)
		isBeside := passage.Start <= p.Start && p.Start < passage.End && !followsEarlierMention(p, c)
		if u, _ := r.linkedUpstream(c.File, p.Text); u != nil && isBeside {
			return u.Log
		}
	}
	return nil
}

// onlyUser returns the one upstream log that spells its ids as a citation does, such as ORG-ADR-7
// or RFD-12, if the file's own logs do not.
func (r *Resolver) onlyUser(c Citation) *records.Log {
	usesID := func(log *records.Log) bool { return log.Uses(c.Ref) }
	if slices.ContainsFunc(c.File.Logs, usesID) {
		return nil
	}
	var users []*records.Log
	for _, u := range r.upstreams {
		if usesID(u.Log) {
			users = append(users, u.Log)
		}
	}
	if len(users) != 1 {
		return nil
	}
	return users[0]
}
