package records

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// An Upstream is a log that adr.yaml names in another repository.
//
// It is not among [Repo.Logs], so nothing that checks or changes a log meets it. Its records
// have ids such as "platform ADR-7", and paths such as "platform:/adr/0007-cache.md".
type Upstream struct {
	contract.Upstream
	Origin Origin

	// Declarations is its name in each adr.yaml that declares it. The logs of a monorepo may each have one.
	Declarations contract.Words

	Log *Log // nil if it cannot be read; its Problem then says why, and what to do

	// Address returns what git calls its repository, or "". It may hold credentials.
	Address func() string

	sketch *Outline
}

// An Origin is where the files of an upstream are. It has either an Address, or a Checkout.
type Origin struct {
	Address  string // a URL, or an absolute path
	Commit   string
	Checkout string // an absolute path
}

// Inside returns the folder of a checkout from a repository's root, and reports whether it lies below that.
func (o Origin) Inside(root string) (dir string, ok bool) {
	dir = tree.Relative(root, o.Checkout)
	return dir, o.Checkout != "" && dir != "." && filepath.IsLocal(dir)
}

// Has reports whether the upstream's repository has a page, given its path from that root.
func (u *Upstream) Has(file string) bool {
	return u.sketch != nil && u.sketch.repo.Has(source.Mounted(u.Name.Text, file))
}

// At returns the record in a file, given its path from the root of the upstream's repository, or nil.
func (u *Upstream) At(file string) *Record {
	if u.sketch == nil {
		return nil
	}
	return u.sketch.repo.At(source.Mounted(u.Name.Text, file))
}

// Records yields its records, those in an archive too.
func (u *Upstream) Records() iter.Seq[*Record] { return recordsOf([]*Log{u.Log}) }

// LeftOut is [Repo.LeftOut] for an upstream that has a log.
func (u *Upstream) LeftOut() []source.Skip { return u.sketch.repo.LeftOut }

// Fail notes why the upstream cannot be read. The reason follows its name: "is not synced".
func (u *Upstream) Fail(reason error) {
	u.Problem = &node.Problem{Pos: u.Name.Pos, Message: fmt.Sprintf("upstream %s %v", u.Name.Text, reason)}
}

// Attach gives the upstream its log, which [Mount] has found. Call it before the records are parsed.
func (u *Upstream) Attach(mounted *Outline) {
	u.sketch = mounted
	u.Log = mounted.repo.Logs[0]
}

func upstreamNamed(list []*Upstream, name string) *Upstream {
	for _, u := range list {
		if strings.EqualFold(u.Name.Text, name) {
			return u
		}
	}
	return nil
}

// Upstream returns the upstream with a name, in any letter case, or nil.
func (repo *Repo) Upstream(name string) *Upstream { return upstreamNamed(repo.Upstreams, name) }

// InUpstreams returns the first record with a number in each upstream that has one.
func (repo *Repo) InUpstreams(ref Ref) (found []*Record) {
	for _, u := range repo.Upstreams {
		if theirs := u.Log.Lookup(ref); theirs != nil {
			found = append(found, theirs[0])
		}
	}
	return found
}

// CutOwner splits a name such as "platform ADR-7" or "platform/ADR-7". With no such gap, the owner is "".
func CutOwner(name string) (owner, id string) {
	gap := strings.IndexAny(name, " /#")
	return name[:max(0, gap)], name[gap+1:]
}

// UpstreamOf returns the upstream that a path is in, or nil if it is one of this repository's.
func (repo *Repo) UpstreamOf(file string) *Upstream {
	name, _ := source.Unmounted(file)
	return repo.Upstream(name)
}

// OnDisk returns the absolute name of a file, which may be an upstream's.
func (repo *Repo) OnDisk(file string) string {
	if u := repo.UpstreamOf(file); u != nil && u.sketch != nil {
		_, inner := source.Unmounted(file)
		return filepath.Join(u.sketch.repo.Root, inner)
	}
	return filepath.Join(repo.Root, file)
}

// AllLogs returns the logs that bind the repository: its own, and then those of its upstreams.
func (repo *Repo) AllLogs() []*Log {
	logs := slices.Clip(repo.Logs)
	for _, u := range repo.Upstreams {
		if u.Log != nil {
			logs = append(logs, u.Log)
		}
	}
	return logs
}

// AllRecords is [Repo.Records] for [Repo.AllLogs].
func (repo *Repo) AllRecords() iter.Seq[*Record] { return recordsOf(repo.AllLogs()) }

// BareUpstream returns the upstream that a bare id in a file means, or nil.
// That is the only one, as long as the logs that govern the file have no records.
func (repo *Repo) BareUpstream(file string) *Upstream {
	hasRecords := func(log *Log) bool { return len(log.Records) > 0 }
	if len(repo.Upstreams) != 1 || slices.ContainsFunc(repo.LogsFor(file), hasRecords) {
		return nil
	}
	return repo.Upstreams[0]
}

// CitedFrom returns the logs that a bare id in a file may mean.
func (repo *Repo) CitedFrom(file string) []*Log {
	if u := repo.BareUpstream(file); u != nil && u.Log != nil {
		return []*Log{u.Log}
	}
	return repo.LogsFor(file)
}
