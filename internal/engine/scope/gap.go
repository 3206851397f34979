package scope

import (
	"errors"
	"fmt"
	"go/token"
	"path"
	"slices"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// UncheckedRule is the id of the rule that reports each [Gap] as a finding.
const UncheckedRule = "unchecked"

// A Gap is a check that could not be made.
type Gap struct {
	Pos     token.Position // what asked for the check
	Message string

	// Blind says that the user asked for the check, and that it could have found an error. The gap is then an error.
	Blind bool
	Rule  string // that has the gap; "" if every rule has
}

// Gaps returns what the pass could not check: what could not be loaded for it,
// and what the rules that have finished could not see.
func (s *Scope) Gaps() []Gap {
	gaps := slices.Clone(s.Unloaded)
	if s.OwnsLogs {
		for _, unlisted := range s.Source().Gaps {
			gaps = append(gaps, Gap{Pos: s.home(), Message: unlisted.Reason})
		}
		gaps = slices.Concat(gaps, s.notCheckedOut(), s.ignoredConfigs(), s.unreadUpstreams())
	}
	for _, outcome := range s.Outcomes() {
		for _, gap := range outcome.Unchecked {
			if level := s.Config(gap.Pos.Filename).Lint.Level(outcome.Rule); level != "off" {
				gap.Rule = outcome.Rule
				gap.Blind = level == string(finding.Error) || (level == "" && gap.Blind)
				gaps = append(gaps, gap)
			}
		}
	}
	return gaps
}

// LacksLog reports whether some log is in a submodule that is not checked out, or in an
// upstream that cannot be read. Any id or path may then be one of its.
func (s *Scope) LacksLog() bool {
	isSubmodule := func(gap source.Skip) bool { return gap.Path != "." }
	return slices.ContainsFunc(s.Source().Gaps, isSubmodule) || s.NeedUpstreams() != nil
}

// home returns where to report a gap in the repository as a whole. In adr.yaml it can be waived.
func (s *Scope) home() token.Position {
	for _, log := range s.Logs {
		if log.Config.Path != "" {
			return source.Start(log.Config.Path)
		}
	}
	return source.Start(".")
}

// notCheckedOut tells of the files that a sparse checkout keeps from the run.
func (s *Scope) notCheckedOut() []Gap {
	var missed []string
	var others []source.Skip
	for _, file := range s.Source().Absent {
		isLogsOwn := s.Sketch().Has(file) || path.Base(file) == contract.FileName
		_, wanted := slices.BinarySearch(s.Paths, file)
		if isLogsOwn {
			// These are read from git, if it has them.
			if _, err := s.Source().Read(file, disk.MaxRecord); errors.Is(err, tree.ErrAbsent) {
				missed = append(missed, file)
			}
		} else if wanted || (s.ByPackage && path.Ext(file) == ".go") {
			others = append(others, source.Skip{Path: file})
		}
	}
	for _, skip := range s.Relevant(others) {
		missed = append(missed, skip.Path)
	}
	if len(missed) == 0 {
		return nil
	}
	const format = "the sparse checkout leaves files unchecked; run git sparse-checkout disable to check %s, such as %s"
	return []Gap{{Pos: s.home(), Message: fmt.Sprintf(format, suggest.Count(len(missed), "more file"), missed[0])}}
}

// ignoredConfigs tells of each adr.yaml at or above a log that git ignores, and that is therefore not read.
func (s *Scope) ignoredConfigs() []Gap {
	src := s.Source()
	folders := []string{"."}
	for _, log := range s.Logs {
		var above []string
		for dir := log.Dir; dir != "."; dir = path.Dir(dir) {
			above = append(above, dir)
			if isSubmodule := src.Has(dir); isSubmodule {
				above = nil // its settings are its own
			}
		}
		folders = append(folders, above...)
	}
	slices.Sort(folders)

	var gaps []Gap
	for _, dir := range slices.Compact(folders) {
		file := path.Join(dir, contract.FileName)
		if src.Has(file) {
			continue
		}
		if _, err := src.Read(file, disk.MaxConfig); err == nil {
			message := fmt.Sprintf("%s was not applied, since git ignores it; run git add --force %[1]s", file)
			gaps = append(gaps, Gap{Pos: source.Start(file), Message: message})
		}
	}
	return gaps
}
