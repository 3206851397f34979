package history

import (
	"fmt"
	"slices"
	"strings"
)

// mostLacking is how many files may be left out of a look at history. A clone that lacks more is of no use for it.
const mostLacking = 500

// Lacking returns the files of which the clone lacks some version, as one does that
// was made with --filter=blob:limit. git cannot print a patch of such a file.
func (h *History) Lacking() ([]string, error) {
	head := h.Base().Head
	objects, err := h.git("rev-list", "--objects", "--quiet", "--missing=print", "--first-parent", head, "--")
	if err != nil {
		return nil, err
	}
	missing := map[string]bool{}
	for line := range strings.Lines(objects) {
		if id, ok := strings.CutPrefix(line, "?"); ok {
			missing[strings.TrimSpace(id)] = true
		}
	}
	if len(missing) == 0 {
		return nil, nil
	}

	commits, err := h.rawLog("--first-parent", "--no-abbrev", head, "--")
	if err != nil {
		return nil, err
	}
	var files []string
	for _, changes := range commits {
		for _, change := range changes {
			if missing[change.before] || missing[change.after] {
				files = append(files, change.path)
			}
		}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	if len(files) > mostLacking {
		return nil, fmt.Errorf("this clone lacks old versions of %d files; clone it without --filter", len(files))
	}
	return files, nil
}
