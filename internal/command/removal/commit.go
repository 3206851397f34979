package removal

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// A Commit is one that is said to have carried out a removal.
type Commit struct {
	id    string
	blobs map[string]string // the id of each regular file, by its path from the root
}

// ReadCommit lists the files of a commit that git knows.
func ReadCommit(ctx context.Context, root, id string) (*Commit, error) {
	out, err := git.Run(ctx, root, "ls-tree", "-r", "-z", id)
	if err != nil {
		return nil, err
	}
	c := &Commit{id: id, blobs: map[string]string{}}
	for _, entry := range git.Fields(out) { // "MODE TYPE ID\tPATH"
		about, file, _ := strings.Cut(entry, "\t")
		if isRegular := strings.HasPrefix(about, "100"); isRegular {
			c.blobs[file] = about[strings.LastIndex(about, " ")+1:]
		}
	}
	return c, nil
}

// Holds reports whether the commit has a record, which may have been moved or retitled since.
func (c *Commit) Holds(r *records.Record) bool {
	for file := range c.blobs {
		if path.Base(file) == path.Base(r.Path) {
			return true
		}
		if path.Dir(file) != path.Dir(r.Path) {
			continue
		}
		if name, ok := records.ParseName(path.Base(file)); ok && name.Ref == r.Ref {
			return true
		}
	}
	return false
}

// Under returns the commit's code under a snapshot's logs, which say what is to be removed.
func (c *Commit) Under(ctx context.Context, snap *snapshot.Snapshot) (*snapshot.Snapshot, error) {
	changed, err := git.Run(ctx, snap.Root, "diff-index", "--name-only", "-z", "--no-renames", "--relative", c.id, "--")
	if err != nil {
		return nil, err
	}
	repo := snap.Repo()
	overlay := snapshot.Overlay{}
	for _, file := range snap.Files() {
		if c.blobs[file] == "" && !isOfLogs(repo, file) {
			overlay[file] = nil
		}
	}

	blobs, err := git.OpenBlobs(ctx, snap.Root)
	if err != nil {
		return nil, err
	}
	for _, file := range git.Fields(changed) {
		if c.blobs[file] == "" || isOfLogs(repo, file) {
			continue
		}
		data, err := blobs.Read(c.blobs[file], disk.MaxSource)
		if err != nil && !errors.Is(err, git.ErrTooLarge) {
			return nil, errors.Join(fmt.Errorf("%s: %w", file, err), blobs.Close())
		}
		overlay[file] = append([]byte{}, data...) // an empty file is not a deleted one
	}
	return snap.With(overlay), blobs.Close()
}

// isOfLogs reports whether a file is a record or settings, today or at some other time.
func isOfLogs(repo *records.Repo, file string) bool {
	if repo.At(file) != nil || path.Base(file) == contract.FileName {
		return true
	}
	return len(repo.Named(path.Base(file))) > 0 || isNamedLikeRecordOf(repo, file)
}

func isNamedLikeRecordOf(repo *records.Repo, file string) bool {
	for _, log := range repo.Logs {
		if path.Dir(file) == log.Dir {
			_, named := records.ParseName(path.Base(file))
			return named
		}
	}
	return false
}
