package author

// This file has waivers and baseline entries follow their findings when records are rearranged.

import (
	"maps"
	"slices"

	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/command/compare"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// A carried is one finding, before the change and after it.
type carried struct{ was, now finding.Finding }

func (w *Writer) carryExcuses() error {
	baselines := w.baselineFiles()
	if len(baselines) == 0 && len(w.splitFrom) == 0 {
		return nil // a waiver goes where its file goes
	}
	findings, err := w.followFindings(len(baselines) > 0)
	if err != nil {
		return err
	}
	for _, file := range baselines {
		if err := w.rewriteBaseline(file, findings); err != nil {
			return err
		}
	}
	return w.copyFileWaivers(findings)
}

// baselineFiles returns those that adr.yaml names, and the one that --baseline is most often given.
func (w *Writer) baselineFiles() []string {
	files := append(w.snap.BaselineFiles(""), baseline.DefaultFile)
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool { return w.snap.Text(file) == nil })
}

// followFindings pairs the findings before the plan with those after it, whether or not they are excused.
func (w *Writer) followFindings(withTypes bool) ([]carried, error) {
	before, err := w.allFindings(w.snap, withTypes)
	if err != nil {
		return nil, err
	}
	after, err := w.allFindings(w.planned(), withTypes)
	if err != nil {
		return nil, err
	}
	type key struct{ rule, file, subject, breach, line string }
	exact := func(f finding.Finding) (key, bool) {
		return key{rule: f.Rule, file: w.origin(f.Pos.Filename), subject: f.Subject, breach: f.Breach, line: f.Line}, true
	}
	renumbered := func(f finding.Finding) (key, bool) {
		k, _ := exact(f)
		k.subject, k.line = withoutNumbers(k.subject), withoutNumbers(k.line)
		return k, true
	}
	reworded := func(f finding.Finding) (key, bool) {
		k, _ := exact(f)
		return key{rule: k.rule, file: k.file, subject: k.subject, line: f.Message}, true
	}
	var found []carried
	for i, old := range compare.Pair(before, after, exact, renumbered, reworded) {
		if old != compare.Unpaired {
			found = append(found, carried{was: before[old], now: after[i]})
		}
	}
	return found, nil
}

func (w *Writer) allFindings(snap *snapshot.Snapshot, withTypes bool) ([]finding.Finding, error) {
	opts := check.Options{Rules: w.rules, Paths: snap.Files(), Types: check.TypesNever}
	if withTypes {
		opts.Types = check.TypesIfRequired
	}
	res, err := check.Run(w.ctx, snap, opts)
	if err != nil {
		return nil, err
	}
	all := slices.Concat(res.Findings, res.Excused)
	finding.Sort(all)
	return all, nil
}

// rewriteBaseline gives each entry the path and the subject that its findings will have. It makes room for no more.
func (w *Writer) rewriteBaseline(file string, findings []carried) error {
	set := w.snap.Baseline(file)
	unclaimed := maps.Clone(set.Counts)
	counts := map[baseline.Key]int{}
	for _, f := range findings {
		was, now := baseline.KeysOf(f.was), baseline.KeysOf(f.now)
		if i := slices.IndexFunc(was, func(key baseline.Key) bool { return unclaimed[key] > 0 }); i >= 0 {
			unclaimed[was[i]]--
			counts[now[min(i, len(now)-1)]]++
		}
	}
	movedTo := map[string]string{}
	for _, path := range w.plan.Paths() {
		movedTo[w.plan.Origin(path)] = path
	}
	for key, count := range unclaimed { // such as those of a run with --history
		if path, ok := movedTo[key.Path]; ok {
			key.Path = path
		}
		if count > 0 {
			counts[key] += count
		}
	}
	if maps.Equal(counts, set.Counts) {
		return nil
	}
	w.sayf("The baseline %s follows.", w.shown(file))
	return w.plan.Rewrite(file, func(*source.File) ([]byte, error) { return baseline.EncodeCounts(counts), nil })
}

// copyFileWaivers repeats a waiver for a whole record in the half of it that would be without.
func (w *Writer) copyFileWaivers(findings []carried) error {
	planned := w.planned()
	type key struct{ file, rule string }
	copied := map[key]bool{}
	for _, f := range findings {
		r := planned.Repo().At(f.now.Pos.Filename)
		if r == nil || copied[key{r.Path, f.now.Rule}] {
			continue
		}
		waiver := fileWaiver(w.snap, f.was)
		if waiver == nil || fileWaiver(planned, f.now) != nil {
			continue
		}
		copied[key{r.Path, f.now.Rule}] = true
		if err := w.waive(r, f.now.Rule, waiver.Reason); err != nil {
			return err
		}
	}
	return nil
}

// fileWaiver returns the waiver that excuses a finding's rule in the whole of its file, or nil.
func fileWaiver(snap *snapshot.Snapshot, f finding.Finding) *scan.Waiver {
	text := snap.Text(f.Pos.Filename)
	if text == nil {
		return nil
	}
	for _, waiver := range text.Waivers() {
		if waiver.Line == 0 && slices.Contains(waiver.Rules, f.Rule) {
			return &waiver
		}
	}
	return nil
}
