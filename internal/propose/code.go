package propose

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/needles"
	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/internal/propose/claim"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// code is what a log governs, as far as it can confirm a name. Its paths start at the log's folder.
type code struct {
	snap    *snapshot.Snapshot
	log     *records.Log
	files   []string // sorted
	past    *past
	present map[string]bool // the names in bans that some source file has

	folders   func() *folders
	modules   func() *modules
	libraries func() map[string][]string
	settings  func() map[string][]setting

	filesNamed parallel.Memo[*records.Record, []string]
	samplesIn  parallel.Memo[string, map[find.Family]string]
}

func newCode(
	ctx context.Context, snap *snapshot.Snapshot, log *records.Log, past *past, present map[string]bool,
) *code {
	c := &code{snap: snap, log: log, past: past, present: present}
	for _, file := range tree.Below(snap.Files(), log.Root) {
		c.files = append(c.files, c.local(file))
	}
	c.folders = sync.OnceValue(c.findFolders)
	c.modules = sync.OnceValue(c.findModules)
	c.libraries = sync.OnceValue(func() map[string][]string { return c.findLibraries(ctx) })
	c.settings = sync.OnceValue(c.findSettings)
	return c
}

// local returns a path from the root as the log's lines write it, or "" if the log does not govern it.
func (c *code) local(file string) string {
	if c.log.Root == "." {
		return file
	}
	if rest, ok := strings.CutPrefix(file, c.log.Root+"/"); ok {
		return rest
	}
	return ""
}

func (c *code) fromRoot(file string) string { return path.Join(c.log.Root, file) }

func (c *code) exists(name string) bool {
	isThere := func(file string) bool { return !c.snap.Source().Gone(c.fromRoot(file)) }
	_, isListed := slices.BinarySearch(c.files, name)
	return (isListed && isThere(name)) || slices.ContainsFunc(tree.Below(c.files, name), isThere)
}

func isSource(file string) bool { return lang.Of(file).Kind == lang.Program }

// isForeign reports whether a file is no part of the project's own program or tests.
func isForeign(file string) bool {
	return tree.RoleOf(file).Has(tree.Vendored | tree.Fixture | tree.Generated)
}

// fold gives one spelling to "Next.js" and "nextjs", or to "parking_lot" and "parking-lot".
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// findPresent returns those of the names in some bans, and of their owners, that the source code has today.
func findPresent(ctx context.Context, snap *snapshot.Snapshot, claims []claim.Claim) (map[string]bool, error) {
	var chains, files []string
	for _, c := range claims {
		for _, name := range c.What {
			if chain := chainOf(name); chain != "" && c.Kind.Bans() {
				chains = append(chains, chain, ownerOf(chain))
			}
		}
	}
	if chains == nil {
		return nil, nil
	}
	for _, file := range snap.Files() {
		if isSource(file) && !isForeign(file) {
			files = append(files, file)
		}
	}
	present, wanted := map[string]bool{}, needles.New(chains)
	var mu sync.Mutex
	err := snap.Search(ctx, files, chains, func(_ int, f *scan.File, err error) {
		if err != nil {
			return // it confirms nothing
		}
		for chain := range wholeWords(wanted, f.Text) {
			mu.Lock()
			present[chain] = true
			mu.Unlock()
		}
	})
	return present, err
}

// wholeWords yields each of some names that a text has, and not as a part of a longer one.
func wholeWords(names *needles.Set, text string) func(yield func(string) bool) {
	isWordAt := func(i int) bool {
		return 0 <= i && i < len(text) && (text[i] == '_' || fold(text[i:i+1]) != "")
	}
	return func(yield func(string) bool) {
		for name, at := range names.All(text) {
			if !isWordAt(at-1) && !isWordAt(at+len(name)) && !yield(name) {
				return
			}
		}
	}
}
