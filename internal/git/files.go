package git

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
)

// A WorkTree is the files that git tracks or would track. Each list is sorted.
type WorkTree struct {
	Files    []string
	Skipped  []string // those of Files that need not be on disk, as in a sparse checkout
	Assumed  []string // those of Files whose changes git has been told not to look for
	Warnings string   // what git said on standard error
}

// ListFiles lists the files below dir.
func ListFiles(ctx context.Context, dir string) (WorkTree, error) {
	return listFiles(ctx, dir, "--others", "--exclude-standard")
}

// ListTracked is [ListFiles] without the untracked files, which spares walking the tree.
func ListTracked(ctx context.Context, dir string) (WorkTree, error) { return listFiles(ctx, dir) }

func listFiles(ctx context.Context, dir string, flags ...string) (WorkTree, error) {
	out, warnings, err := pipe(ctx, dir, "", append([]string{"ls-files", "-z", "-v", "--cached"}, flags...)...)
	if err != nil {
		return WorkTree{}, err
	}
	w := WorkTree{Files: Fields(out), Warnings: warnings}
	for i, entry := range w.Files {
		tag, name, _ := strings.Cut(entry, " ")
		name = strings.TrimSuffix(name, "/") // a nested repository
		w.Files[i] = name
		switch tag {
		case "S", "s":
			w.Skipped = append(w.Skipped, name)
		case "h":
			w.Assumed = append(w.Assumed, name)
		}
	}
	slices.Sort(w.Files)
	w.Files = slices.Compact(w.Files) // a merge conflict lists a file once for each side
	return w, nil
}

// Submodules returns the folders that the .gitmodules in dir names.
func Submodules(ctx context.Context, dir string) []string {
	out, _ := Run(ctx, dir, "config", "-z", "--file", ".gitmodules", "--get-regexp", `\.path$`) // fails if there are none
	var folders []string
	for _, entry := range Fields(out) {
		_, folder, _ := strings.Cut(entry, "\n")
		folders = append(folders, folder)
	}
	return folders
}

// Converted returns those of the files that git changes as it checks them out, in more than their line ends.
func Converted(ctx context.Context, dir string, files []string) ([]string, error) {
	if len(files) == 0 {
		return nil, nil
	}
	out, _, err := pipe(ctx, dir, strings.Join(files, "\x00")+"\x00",
		"check-attr", "-z", "--stdin", "ident", "filter", "working-tree-encoding")
	var converted []string
	for answer := range slices.Chunk(Fields(out), 3) { // the file, the attribute and its value
		if value := answer[len(answer)-1]; value != "unspecified" && value != "unset" {
			converted = append(converted, answer[0])
		}
	}
	return slices.Compact(converted), err
}

// BlobIDs returns the object that each file would be if it were added.
func BlobIDs(ctx context.Context, dir string, files []string) ([]string, error) {
	const perCommand = 100 // within any system's limit on a command line
	var ids []string
	for some := range slices.Chunk(files, perCommand) {
		out, err := Run(ctx, dir, append([]string{"hash-object", "--"}, some...)...)
		if err != nil {
			return nil, err
		}
		ids = append(ids, strings.Fields(out)...)
	}
	return ids, nil
}

// Ignores reports whether git would pass over a file below dir, which need not exist. It does not if it tracks it.
func Ignores(ctx context.Context, dir, file string) (bool, error) {
	cmd := Command(ctx, dir, "check-ignore", "--quiet", "--", "./"+file)
	cmd.Env = append(cmd.Env, "GIT_LITERAL_PATHSPECS=0") // it takes paths literally anyway, and refuses to be told to
	err := cmd.Run()
	if foundNothing(err) {
		return false, nil
	}
	return err == nil, err
}

// SearchIndex returns the files below dir that hold any of the words, as they are in git's index.
func SearchIndex(ctx context.Context, dir string, words []string) ([]string, error) {
	args := []string{"grep", "--cached", "--no-full-name", "--no-recurse-submodules", "-F", "-l", "-z"}
	for _, word := range words {
		args = append(args, "-e", word)
	}
	var stderr strings.Builder
	cmd := Command(ctx, dir, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	lacksFile := strings.Contains(stderr.String(), "unable to read") // which leaves the exit code as it was
	if lacksFile || (err != nil && !foundNothing(err)) {
		return nil, failure("grep", stderr.String(), err)
	}
	return Fields(string(out)), nil
}

func foundNothing(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}
