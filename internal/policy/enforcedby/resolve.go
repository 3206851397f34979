package enforcedby

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
)

// A Fault is why a check cannot be run.
type Fault struct {
	Reason  string // in full, with the way out
	Moved   *Check // the same check in its new place, when there is exactly one
	Refused bool   // it exists, or may, but is not safe to run
	Doubt   string // why the text alone does not settle it, or "". With one, it must not be an error.
}

// A Resolver finds the checks of one log. Their paths start at the log's Root.
type Resolver struct {
	src     records.Source
	log     *records.Log
	goTests parallel.Memo[string, []string]
	pyTests parallel.Memo[string, pyModule]
	rules   parallel.Memo[string, *makefile]
}

// New returns a resolver for a log of the repository.
func New(src records.Source, log *records.Log) *Resolver { return &Resolver{src: src, log: log} }

// Resolve returns nil if the check exists and is safe to run.
func (r *Resolver) Resolve(c Check) *Fault {
	file, _ := c.Split()
	switch {
	case c.Kind == Prose:
		return faultf("it is not a check; start it with gotest:, pytest:, make: or script:")
	case c.Target == "":
		return faultf("it names nothing")
	case strings.HasPrefix(file, "-") || strings.HasPrefix(file, "@"):
		return refusef("a command would read it as an option")
	case !fs.ValidPath(r.log.Path(file)) || path.IsAbs(file):
		return refusef("it leads out of the repository")
	case r.denied(c.Target) || r.denied(c.String()):
		return refusef("it is on the deny list; cite a check that changes nothing")
	case c.Kind != Script && c.Args != nil:
		return faultf("%q would be ignored; a check has one name and no options, so give each its own prefix", c.Args[0])
	case c.Kind == GoTest:
		return r.goTest(c)
	case c.Kind == Pytest:
		return r.pytest(c)
	case c.Kind == Make:
		return r.makeTarget(c)
	case !r.exists(file):
		return r.missingFile(c)
	}
	return nil
}

func faultf(format string, args ...any) *Fault { return &Fault{Reason: fmt.Sprintf(format, args...)} }

func refusef(format string, args ...any) *Fault {
	return &Fault{Reason: fmt.Sprintf(format, args...), Refused: true}
}

func (f *Fault) doubt(why string) *Fault {
	f.Doubt = why
	return f
}

func (r *Resolver) denied(name string) bool {
	policy := r.log.Config.Policy.Enforcement
	return policy != nil && policy.Deny.Has(name)
}

func (r *Resolver) exists(file string) bool {
	return r.src.Has(r.log.Path(file)) && !r.src.Gone(r.log.Path(file))
}

// text returns a file's text, or "" if it cannot be read.
func (r *Resolver) text(file string) string {
	if name := r.log.Path(file); r.src.Has(name) {
		if f, err := r.src.Read(name, disk.MaxSource); err == nil {
			return f.Text
		}
	}
	return ""
}

// unreadable tells a file that could not be read from one that is empty.
func (r *Resolver) unreadable(file string) bool {
	_, err := r.src.Read(r.log.Path(file), disk.MaxSource)
	return err != nil
}

// below returns the files below dir whose names match, leaving out fixtures and vendored code.
func (r *Resolver) below(dir string, match func(base string) bool) []string {
	var files []string
	for _, file := range tree.Below(r.src.Files, r.log.Path(dir)) {
		if !match(path.Base(file)) {
			continue
		}
		folder := tree.Relative(r.log.Path(dir), path.Dir(file))
		if !tree.FolderRole(folder).Has(tree.Fixture | tree.Vendored) {
			files = append(files, tree.Relative(r.log.Root, file))
		}
	}
	return files
}

func (r *Resolver) missingFile(c Check) *Fault {
	file, _ := c.Split()
	namesakes := r.below(".", func(base string) bool { return base == path.Base(file) })
	namesakes = slices.DeleteFunc(namesakes, func(other string) bool { return !r.exists(other) })
	return vanished(c, "there is no file "+file, namesakes, "")
}

// vanished explains a check that is not where the record says. Only a single
// target with the very same name is a sure move; a similar name is a hint.
func vanished(c Check, reason string, targets []string, similar string) *Fault {
	const most = 3
	targets = slices.Compact(slices.Sorted(slices.Values(targets)))
	switch {
	case len(targets) == 1:
		c.Target = targets[0]
		return &Fault{Reason: fmt.Sprintf("%s; it moved to %s", reason, c), Moved: &c}
	case len(targets) > most:
		return faultf("%s; %d other places have that name", reason, len(targets))
	case len(targets) > 1:
		return faultf("%s; it may have moved to %s", reason, suggest.Join(targets, "or"))
	case similar != "":
		return faultf("%s; did you mean %q?", reason, similar)
	}
	return faultf("%s; restore it, or cite what replaced it", reason)
}
