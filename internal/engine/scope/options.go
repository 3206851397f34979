package scope

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// Options is how a driver sets up one run of the rules.
type Options struct {
	// With Repo, the run is one pass over its logs and Files, which is sorted.
	// Without, each pass is a Go package.
	Repo  *records.Repo
	Files []string

	Base       string // the git revision to compare with; "" for the default branch
	Baseline   string // absolute, or relative to the repository root
	NoBaseline bool
	Inventory  bool     // run the surfaces' inventory commands
	Rules      []string // the id of every rule, if the driver knows them

	// Claim reports whether this pass is the first to ask for a file or a log.
	// A driver that runs in one process and caches nothing can set it. Otherwise
	// the logs go to the package that holds the anchor.
	Claim func(name string) bool
	// AnchorFrom is the folder below which to look for the anchor, if not the module's.
	AnchorFrom string
	// Deliver receives each rule's findings, which otherwise become diagnostics.
	Deliver func(*analysis.Pass, *Scope, []finding.Finding)
	// Blind, if set, is told when there is no log, or a rule lacks the history that it needs.
	Blind func(note string)

	workspaces parallel.Memo[string, *Workspace]
	anchors    parallel.Memo[string, string]
	histories  parallel.Memo[*records.Repo, *history.History]
}

// For returns the scope of a pass.
func (o *Options) For(pass *analysis.Pass) *Scope {
	if o.Repo != nil {
		return newScope(o, newWorkspace(o.Repo, o), true, o.Files)
	}
	names := gofiles.Of(pass)
	if len(names) == 0 { // a test's generated main package
		return newScope(o, newWorkspace(records.Discover(records.Source{}), &Options{}), false, nil)
	}
	dir := filepath.Dir(names[0])
	module := gofiles.Module(dir)
	w := o.Workspace(tree.Root(module))
	anchor := o.Claim != nil && o.Claim(filepath.Join(module, "go.mod")) || o.Claim == nil && slices.Contains(names, o.Anchor(module))
	var files []string
	if anchor {
		files = orphans(w, module)
	}
	for _, name := range names {
		files = append(files, tree.Relative(w.Repo.Root, name))
	}
	files = slices.DeleteFunc(files, func(file string) bool {
		return !w.Repo.Has(file) || o.Claim != nil && !o.Claim(filepath.Join(w.Repo.Root, file))
	})
	slices.Sort(files)
	s := newScope(o, w, anchor && (o.Claim == nil || o.Claim(w.Repo.Root)), slices.Compact(files))
	s.Typed = true
	return s
}

// Workspace returns the repository at root, which is discovered once.
func (o *Options) Workspace(root string) *Workspace {
	return o.workspaces.Get(root, func() *Workspace { return newWorkspace(records.Discover(records.Disk(root)), o) })
}

// History returns a repository's history. git is asked only when a rule needs an answer.
func (o *Options) History(repo *records.Repo) *history.History {
	return o.histories.Get(repo, func() *history.History { return history.New(context.TODO(), repo, o.Base) })
}

// Anchor returns the file whose package reports for a module.
func (o *Options) Anchor(module string) string {
	return o.anchors.Get(module, func() string {
		if o.AnchorFrom != "" && tree.Nearest(o.AnchorFrom, "go.mod") == module {
			return gofiles.Anchor(o.AnchorFrom)
		}
		return gofiles.Anchor(module)
	})
}

// orphans returns the files that no package would report, since build tags exclude their whole folder.
func orphans(w *Workspace, module string) (files []string) {
	citing, _ := w.resolver.Files(GoFiles(w.Repo.Files)) // each package reports its own skips
	for _, f := range citing {
		if gofiles.Orphan(module, filepath.Join(w.Repo.Root, f.Path)) {
			files = append(files, f.Path)
		}
	}
	return files
}

// GoFiles returns the Go files in a list.
func GoFiles(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !strings.HasSuffix(file, ".go") })
}
