package lang

import "strings"

// Java is the entry of that language.
var Java = register(Language{
	Name:         "Java",
	Kind:         Program,
	extensions:   ".java",
	syntax:       []form{slashes, slashStar, doubleQuoted, tripleDouble, character},
	tests:        isJVMTest,
	declarations: usualDeclarations,
	packageDocs:  names{"package-info.java"},
})

// isJVMTest is the convention of Maven and Gradle. The source set decides,
// so src/main/java/SpeedTest.java is no test. Outside one, the name does.
func isJVMTest(dir, stem string) bool {
	_, below, _ := strings.Cut("/"+dir, "/src/")
	sourceSet, _, _ := strings.Cut(below, "/")
	if (names{"main", "*Main"}).match(sourceSet) {
		return false
	}
	return names{"test", "*Test"}.match(sourceSet) || names{"*Test", "*Tests"}.match(stem)
}
