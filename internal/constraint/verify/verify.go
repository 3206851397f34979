// Package verify holds the code to constraints.
//
// Each kind of line has a file, or several that start with its name. Those that start with "types" are for the lines
// that need Go's types. A kind collects sightings, and judge.go turns them into violations.
package verify

import (
	"context"
	"go/token"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/goload"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/manifest"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// Options says how much to check. The zero value checks everything.
type Options struct {
	NoTypes bool   // skip the lines that need the Go toolchain
	Explain bool   // fill in each result's Coverage
	Share   *Share // nil for the whole repository

	// OnlyLine, if set, picks the lines of which only the problems are wanted, and not whether the code keeps them.
	OnlyLine func(*constraint.Constraint) bool
}

// checks says what judges each kind of line. Each gets all of its lines at once, so that they can share work.
var checks = []struct {
	run   func(*verifier, []*Result)
	kinds kinds
}{
	{(*verifier).checkFiles, kinds{constraint.File}},
	{(*verifier).checkModules, kinds{constraint.Module, constraint.Modules}},
	{(*verifier).checkSettings, kinds{constraint.Setting}},
	{(*verifier).checkCode, kinds{constraint.Code}},
	{(*verifier).checkUses, kinds{constraint.Use}},
	{(*verifier).checkText, kinds{constraint.Text, constraint.Matches}},
	{(*verifier).checkImports, importKinds},
	{(*verifier).checkTypes, kinds{constraint.Value, constraint.Members, constraint.Implements}},
}

type kinds []constraint.Kind

// Check returns a result for each line, in order, whatever the status of its
// record. The lines must come from the snapshot's own [constraint.Set]. It fails only if the context ends.
func Check(
	ctx context.Context, snap *snapshot.Snapshot, list []*constraint.Constraint, opts Options,
) ([]*Result, error) {
	if len(list) == 0 {
		return nil, nil
	}
	v := newVerifier(ctx, snap, opts)
	results := make([]*Result, len(list))
	byKind := map[constraint.Kind][]*Result{}
	for i, written := range list {
		c := v.fit(written)
		if c == nil {
			results[i] = &Result{Constraint: written, Inapplicable: true}
			continue
		}
		r := &Result{Constraint: c, Skipped: opts.NoTypes && c.IsDeclaration()}
		r.explains = opts.Explain
		results[i] = r
		if folder := v.folderWithoutIn(c); folder != "" {
			r.problemf(`there is no package %s; write "in %[1]s" to check that folder, or "./%[1]s" for its package`, folder)
			continue // checked as it stands, the line would apply everywhere
		}
		if v.OwnsLogs {
			v.validate(r)
		}
		if c.Checks() && !r.Skipped && v.concerns(c) {
			byKind[c.Kind] = append(byKind[c.Kind], r)
		}
	}
	for _, check := range checks {
		var lines []*Result
		for _, kind := range check.kinds {
			lines = append(lines, byKind[kind]...)
		}
		if len(lines) > 0 && ctx.Err() == nil {
			check.run(v, lines)
		}
	}

	for i, r := range results {
		r.excuse()
		v.keepOwn(r)
		if opts.Explain && r.Constraint.Checks() && !r.Skipped {
			v.account(r)
		}
		r.Constraint = list[i]
	}
	return results, ctx.Err()
}

// A verifier is one call of Check.
type verifier struct {
	Share
	ctx  context.Context
	snap *snapshot.Snapshot
	set  *constraint.Set

	paths    parallel.Memo[pathKey, constraint.Path]
	domains  parallel.Memo[domainKey, *domain]
	noTypes  bool
	standard func() (string, error)
	onlyLine func(*constraint.Constraint) bool

	history        func() *history.History
	manifests      func() *manifest.Repo
	goCode         func() *goCode
	goFolders      func() []string
	goRequirements func() []string
}

func newVerifier(ctx context.Context, snap *snapshot.Snapshot, opts Options) *verifier {
	v := &verifier{ctx: ctx, snap: snap, set: snap.Constraints(), Share: Share{OwnsLogs: true, Files: snap.Files()}}
	v.standard = sync.OnceValues(func() (string, error) { return goload.Standard(ctx) })
	v.history = sync.OnceValue(func() *history.History { return snap.History(ctx) })
	v.noTypes = opts.NoTypes
	v.manifests = sync.OnceValue(func() *manifest.Repo { return manifest.Open(snap.Files(), snap.Source().Read) })
	v.goCode = sync.OnceValue(v.newGoCode)
	v.goFolders = sync.OnceValue(v.findGoFolders)
	v.goRequirements = sync.OnceValue(v.findGoRequirements)
	v.onlyLine = func(c *constraint.Constraint) bool { return opts.OnlyLine != nil && opts.OnlyLine(c) }
	if opts.Share != nil {
		v.Share = *opts.Share
	}
	return v
}

type pathKey struct {
	log  *records.Log
	file string
}

func (v *verifier) path(c *constraint.Constraint, file string) constraint.Path {
	log := c.Record.Log
	return v.paths.Get(pathKey{log: log, file: file}, func() constraint.Path { return v.set.Path(log, file) })
}

// eachFile works on some files at once, and stops early if the context ends. Check reports that.
func (v *verifier) eachFile(n int, do func(i int)) {
	_ = parallel.EachUntil(v.ctx, n, func(_, i int) { do(i) })
}

// after returns the position some bytes further along a line.
func after(pos token.Position, length int) token.Position {
	pos.Offset += length
	pos.Column += length
	return pos
}
