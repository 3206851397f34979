package live

import (
	"context"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/engine/bind"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// A TypedCheck runs the rules that need Go's types. That takes seconds, so it follows a save
// and not an edit, and its findings stay with their lines in between.
type TypedCheck struct {
	Notes []string // what it could not check

	repo     *Repo
	snap     *snapshot.Snapshot
	opts     check.Options
	findings []finding.Finding
}

// DueTypedCheck returns the typed check that has become due since it was last asked, or nil.
func (r *Repo) DueTypedCheck() *TypedCheck {
	if !r.dueTypes || r.snap == nil {
		return nil
	}
	r.dueTypes = false
	return &TypedCheck{repo: r, snap: r.snap, opts: check.Options{Rules: r.rules, Paths: r.shownPaths()}}
}

// Run may be called from any goroutine.
func (c *TypedCheck) Run(ctx context.Context) error {
	hasGo := slices.ContainsFunc(c.opts.Paths, func(path string) bool { return strings.HasSuffix(path, ".go") })
	if !hasGo || len(bind.NeedsOf(c.opts.Rules...).Required().Packages(c.snap)) == 0 {
		return nil
	}
	withTypes, err := check.Run(ctx, c.snap, c.opts)
	if err != nil {
		return err
	}
	opts := c.opts
	opts.Types = check.TypesNever
	without, err := check.Run(ctx, c.snap, opts)
	if err != nil {
		return err
	}
	c.findings = slices.DeleteFunc(withTypes.Findings, func(f finding.Finding) bool { return has(without.Findings, f) })
	c.Notes = withTypes.Notes
	return nil
}

// Apply gives the buffers the findings of a check that has run, in place of the last one's.
func (c *TypedCheck) Apply() {
	for _, b := range c.repo.buffers {
		b.typed = nil
	}
	for _, f := range c.findings {
		if b := c.repo.buffers[f.Pos.Filename]; b != nil {
			f.Fix = nil // its offsets would not outlive an edit
			b.typed = append(b.typed, f)
		}
	}
}

// Findings returns what the last checks found in the buffer.
func (b *Buffer) Findings() []finding.Finding {
	if b.hidden {
		return nil
	}
	if len(b.typed) == 0 {
		return b.findings
	}
	all := slices.Clone(b.findings)
	waivers := scan.New(b.Text).Waivers()
	for _, f := range b.typed {
		f, remains := follow(f, b.Text)
		waived := slices.ContainsFunc(waivers, func(w scan.Waiver) bool { return w.Covers(f.Rule, f.Pos.Line) })
		if remains && !waived && !has(all, f) {
			all = append(all, f)
		}
	}
	finding.Sort(all)
	return all
}

// follow moves a finding to the nearest line that reads as its own did. It reports false if none does.
func follow(f finding.Finding, text *source.File) (finding.Finding, bool) {
	lines := strings.Split(text.Text, "\n")
	for distance := range max(len(lines), f.Pos.Line) {
		for _, shift := range []int{distance, -distance} {
			if i := f.Pos.Line + shift - 1; 0 <= i && i < len(lines) && lines[i] == f.Line {
				f.Pos.Line += shift
				f.End.Line += shift
				return f, true
			}
		}
	}
	return f, false
}

// has reports whether a list holds a finding that says the same in the same place.
func has(list []finding.Finding, f finding.Finding) bool {
	return slices.ContainsFunc(list, func(other finding.Finding) bool {
		samePlace := other.Pos.Filename == f.Pos.Filename && other.Pos.Line == f.Pos.Line && other.Pos.Column == f.Pos.Column
		return samePlace && other.Rule == f.Rule && other.Message == f.Message
	})
}
