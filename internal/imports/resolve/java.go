package resolve

// This file holds Java and Kotlin.

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
)

type jvm struct {
	*index
	modules parallel.Memo[string, string]
}

func (j *jvm) resolve(file string, imp find.Import) []Target {
	if imp.Inline && (startsUpper(imp.Name) || path.Base(file) == "module-info.java") {
		return nil // a member of a class, or the name of a module
	}
	if imp.Wildcard {
		if targets := j.whole(file, imp.Name); targets != nil {
			return targets
		}
	}
	if targets := j.declaration(file, imp.Name, 0); targets != nil {
		return targets
	}
	if unnamed := j.packages[""]; unnamed != nil && !imp.Inline { // Kotlin can import from there
		if files := visibleFrom(file, unnamed.byName[imp.Name]); len(files) > 0 {
			return declaredIn(files, imp.Name)
		}
	}

	isStandard := isBelowAny(imp.Name, jvmStandard())
	if written := j.generatedAt(imp.Name); written != "" && !isStandard && j.isKin(file, imp.Name) {
		return []Target{absent(written, imp.Name)}
	}
	switch {
	case imp.Inline && !j.isQualified(imp.Name):
		return nil
	case isStandard:
		return []Target{outside(Standard, imp.Name)}
	}
	return []Target{outside(External, imp.Name)}
}

// isKin reports whether a name starts as a file's package does. A repository may put a file of its own into
// a library's package, which stays the library's.
func (j *jvm) isKin(file, name string) bool {
	own := j.scan(file).Packages
	return len(own) > 0 && (own[0] == "" || firstSegments(own[0], 2) == firstSegments(name, 2) || !startsAtDomain(name))
}

func startsAtDomain(name string) bool { return jvmDomains()[firstSegments(name, 1)] }

// generatedAt returns where a class would be that is in one of the repository's packages and has no file, or "".
func (j *jvm) generatedAt(name string) string {
	segments := strings.Split(name, ".")
	class := slices.IndexFunc(segments, startsUpper)
	if class <= 0 {
		return ""
	}
	pkg := strings.Join(segments[:class], ".")
	if declared := j.packages[pkg]; declared != nil && len(declared.files) > 0 {
		return path.Join(path.Dir(likeliest(declared.files)), segments[class])
	}
	// Android generates these for a module, whose own package may have no file.
	module, isBinding := strings.CutSuffix(pkg, ".databinding")
	if !isBinding && segments[class] != "R" && segments[class] != "BuildConfig" {
		return ""
	}
	folder := "/" + strings.ReplaceAll(module, ".", "/") + "/"
	return j.modules.Get(pkg+"."+segments[class], func() string {
		files := slices.DeleteFunc(j.sourceFiles(find.JVM), func(file string) bool { return !strings.Contains(file, folder) })
		if len(files) == 0 || !strings.Contains(module, ".") { // android.R is the platform's
			return ""
		}
		root, _, _ := strings.Cut(likeliest(files), folder)
		return path.Join(root, path.Join(segments[:class+1]...))
	})
}

// likeliest returns the first of some files that is no test, or else the first.
func likeliest(files []string) string {
	isProduct := func(file string) bool { return !tree.RoleOf(file).Has(tree.Test | tree.Fixture) }
	return files[max(0, slices.IndexFunc(files, isProduct))]
}

// isQualified tells a chain in the code that starts with a package, as okhttp3.Call does,
// from one that starts with a variable, as config.LIMIT, order.total and Compose's state.Scrollbar do.
func (j *jvm) isQualified(name string) bool {
	segments := strings.Split(name, ".")
	class := slices.IndexFunc(segments, startsUpper)
	isKnown := j.imported[firstSegments(name, 2)] || isBelowAny(name, jvmStandard())
	switch {
	case class < 0: // a function, in Kotlin
		return len(segments) > 2 && (isKnown || (startsAtDomain(name) && len(segments) > 3))
	case isKnown || (class > 1 && startsAtDomain(name)):
		return true
	case segments[class] == strings.ToUpper(segments[class]):
		return false
	}
	return class > 1 || j.imported[segments[0]] || startsAtDomain(name)
}

// jvmDomains holds the usual first segments of a library's packages.
var jvmDomains = wordSet(`
	android androidx com dagger dev io jakarta javafx javax kotlinx lombok net okhttp3 okio org retrofit2`)

func startsUpper(name string) bool { return strings.IndexFunc(name, unicode.IsUpper) == 0 }

// jvmStandard holds the packages of the JDK and of Kotlin. Much of javax, such as javax.persistence, is neither's.
var jvmStandard = wordSet(`
	java jdk sun kotlin com.sun.management com.sun.net com.sun.source org.ietf.jgss org.w3c.dom org.xml.sax
	javax.accessibility javax.annotation.processing javax.crypto javax.imageio javax.lang javax.management
	javax.naming javax.net javax.print javax.rmi javax.script javax.security javax.smartcardio javax.sound javax.sql
	javax.swing javax.tools javax.transaction.xa javax.xml`)
