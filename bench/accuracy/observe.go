package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/command/report"
)

// The type checkouts is a folder with a work tree named owner+name for each repository.
type checkouts struct{ folder, adrvet string }

// An observation is what adrvet says of one checkout.
type observation struct {
	commit string
	seen   map[place]string
}

func (c checkouts) observe(repository string) (observation, error) {
	dir := filepath.Join(c.folder, strings.ReplaceAll(repository, "/", "+"))
	commit, err := exec.Command("git", "-C", dir, "rev-parse", "HEAD").Output()
	if err != nil {
		return observation{}, fmt.Errorf("%s is no checkout of %s: %w", dir, repository, err)
	}
	var listed []struct{ ID, Path, Standing string }
	var checked struct {
		Findings []report.JSONFinding
		Ignored  []report.JSONIgnored
	}
	if err := cmp.Or(c.ask(dir, &listed, "list"), c.ask(dir, &checked, "check", "--show-ignored")); err != nil {
		return observation{}, fmt.Errorf("%s: %w", repository, err)
	}

	seen := map[place]string{}
	for _, r := range listed {
		seen[place{status, r.Path, "", r.ID}] = cmp.Or(r.Standing, noStatus)
	}
	for _, f := range checked.Findings {
		if at := (place{finding, f.Path, strconv.Itoa(f.Line), f.Rule}); seen[at] != "error" {
			seen[at] = string(f.Severity)
		}
	}
	for _, m := range checked.Ignored {
		seen[place{ignored, m.Path, strconv.Itoa(m.Line), m.Text}] = m.Reason
	}
	return observation{commit: strings.TrimSpace(string(commit)), seen: seen}, nil
}

// ask runs adrvet. To find no log is an answer too, and a wrong one if a label says that there are records.
func (c checkouts) ask(dir string, answer any, args ...string) error {
	cmd := exec.Command(c.adrvet, append(args, "--format", "json")...)
	cmd.Dir = dir
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case len(out) > 0:
		return json.Unmarshal(out, answer)
	case strings.Contains(stderr.String(), "found no decision records"):
		return nil
	}
	return fmt.Errorf("adrvet %s: %w: %s", args[0], err, stderr.String())
}

// sample prints rows with no label: some statuses, errors, warnings and ignored mentions of each checkout.
func sample(w io.Writer, all checkouts, size int) error {
	entries, err := os.ReadDir(all.folder)
	if err != nil {
		return err
	}
	fmt.Fprintln(w, header)
	for _, entry := range entries {
		repository := strings.Replace(entry.Name(), "+", "/", 1)
		now, err := all.observe(repository)
		if err != nil {
			return err
		}
		for _, at := range now.draw(size) {
			fmt.Fprintln(w, row{repository: repository, commit: now.commit, place: at, seen: now.seen[at]})
		}
	}
	return nil
}

// draw picks the same places each time, and up to size of each sort.
func (o observation) draw(size int) []place {
	inOrder := func(a, b place) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }
	places := slices.SortedFunc(maps.Keys(o.seen), inOrder)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })

	var drawn []place
	counts := map[string]int{}
	for _, at := range places {
		sort := at.kind
		if sort == finding {
			sort = o.seen[at]
		}
		if counts[sort]++; counts[sort] <= size {
			drawn = append(drawn, at)
		}
	}
	slices.SortFunc(drawn, inOrder)
	return drawn
}
