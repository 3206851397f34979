package why

import (
	"context"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

// packageTies returns the citations that speak for all of a subject's package, or of a folder above it.
func packageTies(ctx context.Context, snap *snapshot.Snapshot, subjects []subject) ([]view.Tie, error) {
	speakers := map[string][]string{} // by folder
	var files []string
	for _, s := range subjects {
		for folder := s.folder; folder != "/"; folder = path.Dir(folder) {
			if _, known := speakers[folder]; !known {
				speakers[folder] = speakersIn(snap, folder)
			}
			for _, file := range speakers[folder] {
				reaches := folder == s.folder || isGuide(file)
				isOwn := tree.Within(file, s.path) // and so is a stronger tie
				if reaches && !isOwn {
					files = append(files, file)
				}
			}
			if folder == "." {
				break
			}
		}
	}
	citations, err := citationsIn(ctx, snap, files)

	var ties []view.Tie
	for _, c := range citations {
		if !speaksForFolder(c) {
			continue
		}
		for _, r := range c.Records {
			tie := view.Tie{Cause: view.Package, Record: r, Path: c.File.Path, Line: c.Pos().Line, Text: c.Text}
			ties = append(ties, tie)
		}
	}
	return ties, err
}

// speakersIn returns the files that may speak for their folder. A guide at the root is about everything.
func speakersIn(snap *snapshot.Snapshot, folder string) []string {
	return slices.DeleteFunc(filesIn(snap, folder), func(file string) bool {
		return !lang.Of(file).MayDocumentPackage(file) && (folder == "." || !isGuide(file))
	})
}

func speaksForFolder(c cite.Citation) bool {
	if !isGuide(c.File.Path) {
		return inPackageDoc(c)
	}
	// The README at the top of a log's own project may cite any of its records.
	isFrontPage := func(r *records.Record) bool { return tree.Within(r.Log.Root, path.Dir(c.File.Path)) }
	return !slices.ContainsFunc(c.Records, isFrontPage)
}

// isGuide reports whether a file is its folder's README, or its instructions for coding agents.
func isGuide(file string) bool {
	name := strings.ToLower(path.Base(file))
	stem := strings.TrimSuffix(name, path.Ext(name))
	isPage := tree.IsProse(name) || name == stem
	return name == ".cursorrules" || (isPage && slices.Contains([]string{"readme", "agents", "claude", "gemini"}, stem))
}

// inPackageDoc reports whether a citation is in the comment on a Go package clause, or in another language's header.
func inPackageDoc(c cite.Citation) bool {
	if !strings.HasSuffix(c.File.Path, ".go") {
		return view.InHeader(c)
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", c.File.Text, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil || file.Doc == nil {
		return false
	}
	offset := func(pos token.Pos) int { return fset.File(pos).Offset(pos) }
	return offset(file.Doc.Pos()) <= c.Start && c.Start < offset(file.Doc.End())
}
