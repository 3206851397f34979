package lang

import "testing"

func TestDeclaredBy(t *testing.T) {
	for _, test := range []struct{ file, line, want string }{
		{"a.go", "func (s *Store[T]) Open(path string) error {", "Open"},
		{"a.go", "type Store interface {", "Store"},
		{"a.go", "var defaultStore *Store", "defaultStore"},
		{"a.go", "\tKindDisk Kind = iota", "KindDisk"},
		{"a.py", "    async def open_store(self):", "open_store"},
		{"a.py", "default_store: Store = Store()", "default_store"},
		{"a.py", "    MAX_SIZE = 4", "MAX_SIZE"},
		{"a.rs", "pub(crate) async fn open_store() {", "open_store"},
		{"a.ts", "export const openStore = () => {", "openStore"},
		{"a.ts", "  private async openStore(path: string) {", "openStore"},
		{"a.java", "    public static List<Store> openStores(Path dir) {", "openStores"},
		{"a.c", "struct store *open_store(const char *path)", "open_store"},
		{"a.sh", "open_store() {", "open_store"},

		{"a.go", "\treturn OpenStore(path)", ""},
		{"a.go", "\t// func OpenStore()", ""},
		{"a.go", "\tnewStore := Open()", ""},
		{"a.py", "    new_store = open_store()", ""},
		{"a.py", "from disk import open_store", ""},
		{"a.ts", "  const newStore = openStore();", ""},
		{"a.c", "    return open_store(path);", ""},
	} {
		if got := Of(test.file).DeclaredBy(test.line); got != test.want {
			t.Errorf("%s: %q declares %q, want %q", test.file, test.line, got, test.want)
		}
	}
}
