package scope

import (
	"context"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// Packages divides repositories among the passes of a Go driver, one for each package.
type Packages struct {
	Settings
	Base string // the git revision to compare with; "" for the default branch

	// FirstClaims gives a file or a log to the first pass that asks for it, which
	// suits a driver that runs every pass in this process and caches none.
	// Otherwise the logs go to the package that holds the module's anchor.
	FirstClaims bool
	// AnchorFrom is the folder below which to look for the anchor, if not the module's. A Go file is itself the anchor.
	AnchorFrom string

	snapshots parallel.Memo[string, opened]
	anchors   parallel.Memo[string, string]
	claimed   sync.Map
}

type opened struct {
	snap *snapshot.Snapshot
	err  error
}

// Snapshot returns the repository at root, which is opened once.
func (p *Packages) Snapshot(ctx context.Context, root string) (*snapshot.Snapshot, error) {
	o := p.snapshots.Get(root, func() opened {
		snap, err := snapshot.Open(ctx, root, snapshot.Options{Base: p.Base})
		return opened{snap, err}
	})
	return o.snap, o.err
}

// Anchor returns the file whose package reports for a module.
func (p *Packages) Anchor(module string) string {
	return p.anchors.Get(module, func() string {
		switch {
		case p.AnchorFrom == "" || tree.Nearest(p.AnchorFrom, "go.mod") != module:
			return gofiles.Anchor(module)
		case slices.Contains(gofiles.In(filepath.Dir(p.AnchorFrom)), p.AnchorFrom):
			return p.AnchorFrom
		}
		return gofiles.Anchor(p.AnchorFrom)
	})
}

// Scope returns the scope of a pass.
func (p *Packages) Scope(ctx context.Context, pass *analysis.Pass) (*Scope, error) {
	names := gofiles.Of(pass)
	isTestMain := len(names) == 0
	if isTestMain || isOthers(pass, names[0]) {
		return New(ctx, snapshot.Empty(), Settings{}, Part{})
	}
	module := gofiles.Module(filepath.Dir(names[0]))
	snap, err := p.Snapshot(ctx, tree.Root(module))
	if err != nil {
		return nil, err
	}

	var paths []string
	isAnchor := p.isAnchor(module, names)
	if isAnchor {
		if paths, err = orphans(ctx, snap, module); err != nil {
			return nil, err
		}
	}
	for _, name := range names {
		paths = append(paths, tree.Relative(snap.Root, name))
	}
	paths = slices.DeleteFunc(paths, func(file string) bool {
		return !snap.Source().Has(file) || !p.claim(filepath.Join(snap.Root, file))
	})
	slices.Sort(paths)

	return New(ctx, snap, p.Settings, Part{
		OwnsLogs:   isAnchor && p.claim(snap.Root),
		Paths:      slices.Compact(paths),
		HasTypes:   pass.TypesInfo != nil,
		TypesInRun: true,
		ByPackage:  true,
	})
}

// isOthers reports whether a package, given one of its files, is in the standard library or the module cache.
func isOthers(pass *analysis.Pass, name string) bool {
	if pass.Module != nil && pass.Module.Version != "" {
		return true
	}
	goMod, err := disk.Read(gofiles.Module(filepath.Dir(name)), "go.mod", disk.MaxConfig)
	return err == nil && modfile.ModulePath([]byte(goMod.Text)) == "std"
}

// isAnchor reports whether the package with these files answers for its whole module.
func (p *Packages) isAnchor(module string, names []string) bool {
	if p.FirstClaims {
		return p.claim(filepath.Join(module, "go.mod"))
	}
	return slices.Contains(names, p.Anchor(module))
}

// claim reports whether no earlier pass has taken a file or a repository.
func (p *Packages) claim(name string) bool {
	if !p.FirstClaims {
		return true
	}
	_, taken := p.claimed.LoadOrStore(name, true)
	return !taken
}

// orphans returns the files of interest that no package would report, since build tags exclude their whole folder.
func orphans(ctx context.Context, snap *snapshot.Snapshot, module string) ([]string, error) {
	files := gofiles.Among(snap.Files())
	anyMayUseCutCode := slices.ContainsFunc(snap.Repo().Logs, (*records.Log).HasCut)
	if !anyMayUseCutCode {
		citing, _, err := snap.Citing(ctx, files) // each package reports its own skips
		if err != nil {
			return nil, err
		}
		files = nil
		for _, f := range citing {
			files = append(files, f.Path)
		}
	}
	return slices.DeleteFunc(files, func(file string) bool {
		return !gofiles.Orphan(module, filepath.Join(snap.Root, file))
	}), nil
}
