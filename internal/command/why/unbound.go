package why

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// Unbound returns the records in force that [Ask] would give for no file but a document.
func Unbound(ctx context.Context, snap *snapshot.Snapshot) ([]*records.Record, error) {
	cited, err := citedForCode(ctx, snap)
	if err != nil {
		return nil, err
	}
	repo := snap.Repo()
	code := subject{path: ".", folder: ".", files: slices.DeleteFunc(slices.Clone(snap.Files()), tree.IsProse)}

	bearing := verify.NewBearing(ctx, snap)
	var unbound []*records.Record
	for _, log := range repo.Logs {
		for _, r := range log.Records {
			if r.Unreadable || !r.InForce() || cited[r] {
				continue
			}
			ties := slices.Concat(blockTies(snap.Constraints(), bearing, r, code), fieldTies(r, code), everywhereTies(r, code))
			if len(ties) == 0 && !namesAny(repo, r, code.files) {
				unbound = append(unbound, r)
			}
		}
	}
	return unbound, nil
}

// citedForCode returns the records that code or a folder's guide cites, and their heirs.
func citedForCode(ctx context.Context, snap *snapshot.Snapshot) (map[*records.Record]bool, error) {
	citations, err := citationsIn(ctx, snap, snap.Files())
	cited := map[*records.Record]bool{}
	for _, c := range citations {
		guidesFolder := isGuide(c.File.Path) && speaksForFolder(c)
		if tree.IsProse(c.File.Path) && !guidesFolder {
			continue
		}
		for _, r := range c.Records {
			cited[r] = true
			for _, heir := range r.Heirs() {
				cited[heir] = true
			}
		}
	}
	return cited, err
}

// namesAny reports whether a record names one of the files, or the folder of one.
func namesAny(repo *records.Repo, r *records.Record, files []string) bool {
	for _, name := range named.In(r) {
		last := path.Base(strings.TrimSuffix(name.Text, "/..."))
		isMeant := func(file string) bool {
			return strings.Contains(file, last) && subject{path: file, folder: path.Dir(file)}.isMeantBy(repo, r, name)
		}
		if slices.ContainsFunc(files, isMeant) && !named.PageOf(r).IsAside(name) {
			return true
		}
	}
	return false
}
