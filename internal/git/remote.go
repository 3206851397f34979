package git

// This file has the only commands that reach another repository.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/base/giturl"
)

// RemoteHead returns the newest commit of a repository's default branch. git runs in the folder dir.
func RemoteHead(ctx context.Context, dir, address string) (string, error) {
	out, err := runRemote(ctx, dir, address, []string{"ls-remote"}, "HEAD")
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(out) {
		if commit, ok := strings.CutSuffix(strings.TrimSpace(line), "\tHEAD"); ok {
			return commit, nil
		}
	}
	return "", errors.New("its default branch has no commit")
}

// ErrNoCommit reports that a repository could be reached, and lacks a commit.
var ErrNoCommit = errors.New("no such commit")

// FetchCommit makes an empty folder a repository that has one commit of another, and returns the commit's full id.
func FetchCommit(ctx context.Context, dir, address, commit string) (string, error) {
	const sha1Length, sha256Length = 40, 64
	create := []string{"init", "--quiet", "--template="}
	if len(commit) == sha256Length {
		create = append(create, "--object-format=sha256")
	}
	if _, err := Run(ctx, dir, create...); err != nil {
		return "", err
	}

	fetch := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules"}
	fetched := false
	if len(commit) >= sha1Length {
		_, err := runRemote(ctx, dir, address, append(fetch, "--depth=1"), commit)
		fetched = err == nil
	}
	// No server gives out a commit by a short id, and some give none that is not a branch's newest.
	if !fetched {
		_, err := runRemote(ctx, dir, address, fetch, "+refs/heads/*:refs/theirs/heads/*", "+refs/tags/*:refs/theirs/tags/*")
		if err != nil {
			return "", err
		}
	}
	ids, err := Commits(ctx, dir, commit)
	if err != nil {
		return "", err
	}
	if !strings.HasPrefix(ids[0], commit) {
		return "", ErrNoCommit
	}
	return ids[0], nil
}

// remoteSettings keep git from running anything but the transport, or leaving anything running.
var remoteSettings = []string{
	"-c", "protocol.ext.allow=never",
	"-c", "core.hooksPath=/dev/null",
	"-c", "gc.auto=0",
	"-c", "maintenance.auto=false",
}

// repositoryVariables are those that point git at a repository, as they do in a hook. Any other may hold credentials.
var repositoryVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_SHALLOW_FILE",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH",
}

// runRemote runs a command on an address, with the user's own settings and credentials. Its error shows none.
func runRemote(ctx context.Context, dir, address string, command []string, refs ...string) (string, error) {
	if err := giturl.Check(address); err != nil {
		return "", fmt.Errorf("the address %w", err)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "git", slices.Concat(remoteSettings, command, []string{"--", address}, refs)...)
	cmd.Dir = dir
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second // ssh may outlive git, and hold the pipe
	cmd.Env = slices.DeleteFunc(append(os.Environ(), "LC_ALL=C"), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(repositoryVariables, name) || strings.HasPrefix(name, "GIT_TRACE")
	})
	out, err := cmd.Output()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return "", failure(command[0], giturl.Scrub(stderr.String(), address), err)
	}
	return string(out), nil
}
