package lang

var _ = register(Language{
	Name:       "C, C++ and Objective-C",
	Kind:       Program,
	extensions: ".c .h .cc .cpp .cxx .hpp .m .mm",
	syntax:     []form{slashes, slashStar, looseDouble, character},
	tests:      stems("test_*", "*_test", "*_tests", "*_unittest", "*.test", "*Tests"),

	// "struct store *open_store(const char *path)"
	declarations: usualDeclarationsAnd(`^\w[\w\s*&:<>]*[\s*&:](?P<name>\w+)\(`),
})
