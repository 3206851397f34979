package drift

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/policy/drift"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/rule"
)

func report(p *rule.Pass, d drift.Drift) {
	first := d.Losses[0]
	file := d.Record.File
	message := fmt.Sprintf("%s names %s, which %s%s", d.Record, first.Text, fate(d), others(d))
	needsRewording := func(loss drift.Loss) bool { return newText(d.Record, loss) == "" }
	if frozentext.IsFrozen(d.Record) && slices.ContainsFunc(d.Losses, needsRewording) {
		message += "; the record is frozen, so append an amendment that says so, or supersede it"
	}
	found := p.Warnf(file.Pos(first.Start), "%s", message).Until(file.Pos(first.End)).About(d.Record.ID)
	for _, loss := range d.Losses[1:] {
		found.See(file.Pos(loss.Start), "%s is named here", loss.Text)
	}
	found.Fix = repoint(d)
}

// fate says what became of the first name: "commit 1a2b3c4d5 renamed to store/disk.go".
func fate(d drift.Drift) string {
	const shortID = 9
	who := "an uncommitted edit"
	if d.Commit.ID != "" {
		who = "commit " + d.Commit.ID[:shortID]
	}
	switch first := d.Losses[0]; {
	case first.Kind == named.Identifier:
		return who + " removed from " + first.Was
	case first.Now != "":
		return who + " renamed to " + first.Now
	}
	return who + " deleted"
}

// others lists the rest of the names: "; also gone: openStore, store/disk.go (now store/file.go)".
func others(d drift.Drift) string {
	const most = 5
	var names []string
	seen := map[string]bool{identity(d.Losses[0]): true}
	for _, loss := range d.Losses {
		if seen[identity(loss)] {
			continue
		}
		seen[identity(loss)] = true
		if loss.Now == "" {
			names = append(names, loss.Text)
		} else {
			names = append(names, fmt.Sprintf("%s (now %s)", loss.Text, loss.Now))
		}
	}
	switch {
	case len(names) == 0:
		return ""
	case len(names) > most:
		return "; also gone: " + strings.Join(names[:most], ", ") + " and " + suggest.Count(len(names)-most, "other")
	}
	return "; also gone: " + strings.Join(names, ", ")
}

// identity is the same for two spellings of a path, such as a link's text and its target.
func identity(loss drift.Loss) string {
	if loss.Kind == named.Identifier {
		return loss.Text
	}
	return loss.Was
}
