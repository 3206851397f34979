package records

// This file makes the log of another repository an upstream's.

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

// Mount finds the one log of another repository, or the one in a folder of it, and makes it the upstream of that name.
// Its own upstreams are not followed. The error follows the upstream's name in a sentence.
func Mount(name string, src Source, dir string) (*Outline, error) {
	var dirs []string
	if dir != "" {
		dirs = []string{dir}
	}
	found := Sketch(src, dirs...).repo
	log, err := onlyLog(found.Logs, dir)
	if err != nil {
		return nil, err
	}
	repo := &Repo{Source: mountSource(name, src), Logs: []*Log{log}}
	for _, page := range found.LeftOut {
		if tree.Within(page.Path, log.Dir) {
			repo.LeftOut = append(repo.LeftOut, source.Skip{Path: source.Mounted(name, page.Path), Reason: page.Reason})
		}
	}
	for part := log; part != nil; part = part.Archive {
		part.mount(name)
	}
	repo.index()
	return &Outline{repo: repo}, nil
}

func onlyLog(logs []*Log, dir string) (*Log, error) {
	logs = slices.DeleteFunc(logs, func(log *Log) bool { return len(log.Records) == 0 })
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
	config.IsUpstream = true
	l.Config = &config

	for _, r := range l.Records {
		r.ID = name + " " + r.ID
		r.Path = source.Mounted(name, r.Path)
		if r.Shared {
			r.File = r.File.Named(r.Path)
		}
	}
}
