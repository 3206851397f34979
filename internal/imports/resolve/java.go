package resolve

// This file holds Java and Kotlin.

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/imports/find"
)

type jvm struct{ *index }

func (j *jvm) resolve(file string, imp find.Import) []Target {
	if imp.Inline && startsUpper(imp.Name) {
		return nil // a member of a class
	}
	if imp.Wildcard {
		if targets := j.whole(file, imp.Name); targets != nil {
			return targets
		}
	}
	if targets := j.declaration(file, imp.Name, 0); targets != nil {
		return targets
	}

	segments := strings.Split(imp.Name, ".")
	class := slices.IndexFunc(segments, startsUpper)
	isStandard := isBelowAny(imp.Name, jvmStandard())
	if class > 0 && !isStandard {
		if pkg := j.packages[strings.Join(segments[:class], ".")]; pkg != nil {
			if files := visibleFrom(file, pkg.files); len(files) > 0 {
				return []Target{absent(path.Join(path.Dir(files[0]), segments[class]), imp.Name)}
			}
		}
	}
	// No variable has a field with a name such as Client, as config.LIMIT and order.total show.
	isSure := class > 0 && segments[class] != strings.ToUpper(segments[class])
	return j.library(imp, isStandard, isSure)
}

func startsUpper(name string) bool { return strings.IndexFunc(name, unicode.IsUpper) == 0 }

// jvmStandard holds the packages of the JDK and of Kotlin. Much of javax, such as javax.persistence, is neither's.
var jvmStandard = wordSet(`
	java jdk sun kotlin com.sun.management com.sun.net com.sun.source org.ietf.jgss org.w3c.dom org.xml.sax
	javax.accessibility javax.annotation.processing javax.crypto javax.imageio javax.lang javax.management
	javax.naming javax.net javax.print javax.rmi javax.script javax.security javax.smartcardio javax.sound javax.sql
	javax.swing javax.tools javax.transaction.xa javax.xml`)
