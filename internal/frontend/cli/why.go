package cli

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
)

func (a *app) whyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "why PATH[:LINE]",
		Short: "Show the decisions in force behind a file, a folder or a line",
		Long: `Show the decisions in force that a file or a folder cites. A citation of a
superseded record leads to its successor.

With a line, only the citations that speak for it count: those on it, in the
comment on any block around it, and in the file's header.`,
		Example: "  adrvet why internal/auth\n  adrvet why internal/auth/session.go:42",
		Args:    cobra.ExactArgs(1),
	}
	format := formatFlag(cmd, "text", "json")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		name, line, err := a.splitLine(args[0])
		if err != nil {
			return err
		}
		root, rel, err := a.locate(name)
		if err != nil {
			return err
		}
		snap, err := a.openAt(root, "")
		if err != nil {
			return err
		}
		repo := snap.Repo()
		if len(repo.Logs) == 0 {
			return noRecords(repo)
		}
		var citations []cite.Citation
		if isDir(a.abs(name)) && line == 0 {
			citations, err = a.citedBelow(snap, rel)
		} else {
			citations, err = a.citedAt(snap, rel, line)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		a.caveats(repo)
		return a.present(repo, *format, view.WhyOf(rel, line, citations))
	}
	return cmd
}

// A position pasted from a compiler has a column and a colon too.
var withLine = lazy.Regexp(`^(.+?):(\d+)(?::\d+)?:?$`)

// splitLine reads PATH[:LINE]. The line is 0 when there is none.
func (a *app) splitLine(arg string) (name string, line int, err error) {
	m := withLine().FindStringSubmatch(arg)
	if _, err := os.Stat(a.abs(arg)); m == nil || err == nil {
		return arg, 0, nil
	}
	if line, err = strconv.Atoi(m[2]); err != nil || line == 0 {
		return "", 0, fmt.Errorf("%s: there is no line %s; lines count from 1", m[1], m[2])
	}
	return m[1], line, nil
}

func (a *app) citedBelow(snap *snapshot.Snapshot, dir string) (citations []cite.Citation, err error) {
	files, skipped, err := snap.Citing(a.ctx, tree.Below(snap.Files(), dir))
	a.skipped(skipped)
	for _, f := range files {
		citations = append(citations, f.Citations...)
	}
	return citations, err
}

func (a *app) citedAt(snap *snapshot.Snapshot, file string, line int) ([]cite.Citation, error) {
	repo := snap.Repo()
	if r := repo.At(file); r != nil {
		return nil, fmt.Errorf("this is a record; adrvet show %s describes it", r.ID)
	}
	text, err := repo.Read(file, disk.MaxSource)
	if err != nil {
		return nil, err
	}
	if lines := len(slices.Collect(strings.Lines(text.Text))); line > lines {
		return nil, fmt.Errorf("there is no line %d; the file has %s", line, suggest.Count(lines, "line"))
	}
	cited := snap.Cited(a.ctx, file)
	if cited == nil || len(cited.Citations) == 0 {
		if len(scan.New(text).IDs()) > 0 {
			a.caveatf("the ids in this file are not citations: they are examples, test data or another project's, or the file is generated, vendored or excluded")
		}
		return nil, nil
	}
	all := cited.Citations
	if line == 0 {
		return all, nil
	}
	near := view.Governing(cited, line)
	if len(near) == 0 {
		a.caveatf("the file has %s elsewhere; leave out the line to see them", suggest.Count(len(all), "citation"))
	}
	return near, nil
}
