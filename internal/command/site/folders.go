package site

// This file gathers the pages that say what binds a folder.

import (
	"fmt"
	"path"
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A folder is some code, and the decisions that bind it.
type folder struct {
	Path, Name string
	Page       string
	Address    string    // on the forge
	Above      []*folder // outermost first
	Below      []*folder
	Bindings   []binding
	Outdated   []*entry // cited here, and not in force
	Breaches   int
}

// A binding is a decision in force, and why it applies.
type binding struct {
	*entry
	Because  string
	Breaches int // in the folder
}

func (s *site) addFolders(answers []view.Why) {
	type key struct {
		folder string
		of     *entry
	}
	breaches := map[key]int{}
	for _, e := range s.Entries {
		for _, file := range e.breachedIn {
			for dir := range tree.Enclosing(path.Dir(file)) {
				breaches[key{dir, e}]++
			}
		}
	}
	at := map[string]*folder{".": {Path: ".", Name: s.Title, Page: codePage}}
	s.Folders = []*folder{at["."]}
	for _, answer := range answers {
		f := s.folderAt(at, answer.Path)
		for _, reason := range answer.Decisions {
			e := s.entryOf[reason.Record()]
			b := binding{entry: e, Because: because(reason), Breaches: breaches[key{f.Path, e}]}
			f.Bindings = append(f.Bindings, b)
			f.Breaches += b.Breaches
		}
		slices.SortStableFunc(f.Bindings, func(a, b binding) int { return b.Breaches - a.Breaches })
		for _, reason := range answer.NotInForce {
			f.Outdated = append(f.Outdated, s.entryOf[reason.Record()])
		}
	}
}

// folderAt returns the folder with a path, and adds it and those around it if they are new.
func (s *site) folderAt(known map[string]*folder, dir string) *folder {
	if known[dir] == nil {
		outer := s.folderAt(known, path.Dir(dir))
		f := &folder{
			Path:    dir,
			Name:    path.Base(dir),
			Page:    s.names.page("code "+dir, dir),
			Address: s.place(dir, 0).Address,
			Above:   append(slices.Clip(outer.Above), outer),
		}
		outer.Below = append(outer.Below, f)
		s.Folders = append(s.Folders, f)
		known[dir] = f
	}
	return known[dir]
}

// because is the sentence of why, which gives only the first citation, and how many there are.
func because(reason *view.Reason) string {
	const longest = 300
	sentence := view.Clip(reason.Sentence(), longest)
	if len(reason.Citations) > 1 {
		sentence += fmt.Sprintf(" There are %s here.", suggest.Count(len(reason.Citations), "citation"))
	}
	return sentence
}
