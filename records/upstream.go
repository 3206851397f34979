package records

// This file adds the logs of other repositories to one that they bind.

import (
	"errors"
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/giturl"
	"github.com/adrvet/adrvet/internal/base/suggest"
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

	roster *Roster
}

// An Origin is where the files of an upstream are. It has either an Address, or a Checkout.
type Origin struct {
	Address  string // a URL, or an absolute path
	Commit   string
	Checkout string // an absolute path
}

// Has reports whether the upstream's repository has a page, given its path from that root.
func (u *Upstream) Has(file string) bool {
	return u.roster != nil && u.roster.repo.Has(source.Mounted(u.Name.Text, file))
}

// At returns the record in a file, given its path from the root of the upstream's repository, or nil.
func (u *Upstream) At(file string) *Record {
	if u.roster == nil {
		return nil
	}
	return u.roster.repo.At(source.Mounted(u.Name.Text, file))
}

// Records yields its records, those in an archive too.
func (u *Upstream) Records() iter.Seq[*Record] { return recordsOf([]*Log{u.Log}) }

// Fail notes why the upstream cannot be read. The reason follows its name: "is not synced".
func (u *Upstream) Fail(reason error) {
	u.Problem = &node.Problem{Pos: u.Name.Pos, Message: fmt.Sprintf("upstream %s %v", u.Name.Text, reason)}
}

// Attach gives the upstream its log, which [Mount] has found. Call it before the records are parsed.
func (u *Upstream) Attach(mounted *Roster) {
	u.roster = mounted
	u.Log = mounted.repo.Logs[0]
}

// upstreams returns those that the settings in use declare, each once.
func (d *discovery) upstreams(logs []*Log) []*Upstream {
	var all []*Upstream
	declare := func(root string, config *contract.Config) {
		for _, declared := range config.Upstreams {
			u := newUpstream(filepath.Join(d.Root, root), declared)
			switch first := upstreamNamed(all, u.Name.Text); {
			case first == nil:
				all = append(all, u)
			case slices.Contains(first.Declarations, u.Name): // several logs share one adr.yaml
			case first.Origin == u.Origin && first.Dir == u.Dir:
				first.Declarations = append(first.Declarations, u.Name)
			default:
				u.Fail(fmt.Errorf("is not what %s says it is; make them agree, or keep one", first.Name.Pos.Filename))
				all = append(all, u)
			}
		}
	}
	if config := d.configs["."]; config != nil {
		declare(".", config)
	}
	for _, log := range logs {
		declare(log.Root, log.Config)
	}
	return all
}

// newUpstream locates an upstream whose relative paths start at an absolute folder.
func newUpstream(from string, declared contract.Upstream) *Upstream {
	u := &Upstream{Upstream: declared, Origin: OriginOf(from, declared), Declarations: contract.Words{declared.Name}}
	u.Address = func() string { return u.Origin.Address }
	return u
}

// OriginOf locates an upstream whose relative paths start at an absolute folder.
func OriginOf(from string, declared contract.Upstream) Origin {
	absolute := func(name string) string {
		if filepath.IsAbs(name) {
			return filepath.Clean(name)
		}
		return filepath.Join(from, name)
	}
	switch {
	case declared.Problem != nil:
		return Origin{}
	case declared.Path != "":
		return Origin{Checkout: absolute(declared.Path)}
	case giturl.IsFolder(declared.Git):
		return Origin{Address: absolute(declared.Git), Commit: declared.Commit}
	}
	return Origin{Address: declared.Git, Commit: declared.Commit}
}

// withoutCheckouts returns the files that are in no upstream's checkout, as those of a submodule may be.
func withoutCheckouts(src Source, upstreams []*Upstream) []string {
	files := src.Files
	for _, u := range upstreams {
		if dir := tree.Relative(src.Root, u.Origin.Checkout); u.Origin.Checkout != "" && dir != "." && filepath.IsLocal(dir) {
			files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return tree.Within(file, dir) })
		}
	}
	return files
}

// Mount finds the one log of another repository, or the one in a folder of it, and makes it the upstream of that name.
// Its own upstreams are not followed. The error follows the upstream's name in a sentence.
func Mount(name string, src Source, dir string) (*Roster, error) {
	log, err := onlyLog(src, dir)
	if err != nil {
		return nil, err
	}
	repo := &Repo{Source: mountSource(name, src), Logs: []*Log{log}}
	for part := log; part != nil; part = part.Archive {
		part.mount(name)
	}
	repo.index()
	return &Roster{repo: repo}, nil
}

func onlyLog(src Source, dir string) (*Log, error) {
	var dirs []string
	if dir != "" {
		dirs = []string{dir}
	}
	logs := slices.DeleteFunc(Sketch(src, dirs...).repo.Logs, func(log *Log) bool { return len(log.Records) == 0 })
	if i := slices.IndexFunc(logs, func(log *Log) bool { return log.Dir == dir }); i >= 0 {
		return logs[i], nil
	}
	switch {
	case len(logs) == 1:
		return logs[0], nil
	case len(logs) == 0 && dir == "":
		return nil, errors.New("has no decision records that adrvet can find; name their folder with dir")
	case len(logs) == 0:
		return nil, fmt.Errorf("has no decision records in %s; correct its dir", dir)
	}
	var folders []string
	for _, log := range logs {
		folders = append(folders, log.Dir)
	}
	return nil, fmt.Errorf("has several logs; set its dir to %s", suggest.Join(folders, "or"))
}

// mountSource puts an upstream's name before every path.
func mountSource(name string, src Source) Source {
	mounted := Source{Root: src.Root}
	for _, file := range src.Files {
		mounted.Files = append(mounted.Files, source.Mounted(name, file))
	}
	mounted.Read = func(file string, limit int64) (*source.File, error) {
		_, inner := source.Unmounted(file)
		f, err := src.Read(path.Clean(inner), limit)
		if err != nil {
			return nil, err
		}
		return f.Named(file), nil
	}
	return mounted
}

// mount makes a log govern the whole of another repository. Of its settings, those stay that say how to read it.
func (l *Log) mount(name string) {
	l.Upstream = name
	l.Root = "."
	l.Dir = source.Mounted(name, l.Dir)
	l.Pages = nil

	config := *l.Config
	config.Path = ""
	config.Lint = contract.Lint{Relaxed: config.Lint.Relaxed}
	config.Cite = contract.Cite{}
	config.Retired = nil
	config.Upstreams = nil
	l.Config = &config

	for _, r := range l.Records {
		r.ID = name + " " + r.ID
		r.Path = source.Mounted(name, r.Path)
		if r.Shared {
			r.File = r.File.Named(r.Path)
		}
	}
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
	if u := repo.UpstreamOf(file); u != nil && u.roster != nil {
		_, inner := source.Unmounted(file)
		return filepath.Join(u.roster.repo.Root, inner)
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
