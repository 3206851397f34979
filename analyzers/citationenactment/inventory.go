package citationenactment

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/proc"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const inventoryLimit = 30 * time.Second

func checkInventories(p *rule.Pass, log *records.Log, mayRun bool) {
	retired := log.Retired()
	for _, surface := range log.Config.Surfaces {
		elsewhere := func(t records.Target) bool { return t.Surface != surface.Name }
		targets := slices.DeleteFunc(slices.Clone(retired), elsewhere)
		switch {
		case surface.Inventory.Text == "" || len(targets) == 0:
		case mayRun:
			checkInventory(p, log, surface, targets)
		default:
			p.Notef("the inventory of surface %s was not run; check --inventory runs it", surface.Name)
		}
	}
}

func checkInventory(p *rule.Pass, log *records.Log, surface contract.Surface, targets []records.Target) {
	dir := filepath.Join(p.Repo().Root, log.Root)
	stdout, stderr, err := proc.Shell(p.Context(), dir, inventoryLimit, surface.Inventory.Text)
	if err != nil {
		p.Errorf(surface.Inventory.Pos, "the inventory of surface %s failed: %s",
			surface.Name, strings.TrimSpace(err.Error()+" "+stderr))
		return
	}
	listed := map[string]bool{}
	for line := range strings.Lines(stdout) {
		listed[strings.TrimSpace(line)] = true
	}
	for _, t := range targets {
		if listed[t.Name] || listed[t.String()] {
			what := fmt.Sprintf("the inventory still lists %s, which %s retires", t, t.Decision)
			report(p, t.Value.Pos, []*records.Record{t.Decision}, what)
		} else if !t.Decision.Enacted() {
			p.Warnf(t.Value.Pos, "the inventory does not list %s; correct a typo, or enact %s if it is gone", t, t.Decision)
		}
	}
}
