package outfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFolder writes texts, by their relative paths, into a folder that is new or empty.
// If it fails, it leaves none of them behind, and its error names no temporary file.
func WriteFolder(path string, texts map[string]string) error {
	err := writeFolder(filepath.Clean(path), texts)
	if cause := errors.Unwrap(err); cause != nil {
		return cause
	}
	return err
}

func writeFolder(path string, texts map[string]string) error {
	entries, err := os.ReadDir(path)
	isNew, beside := errors.Is(err, fs.ErrNotExist), path
	switch {
	case isNew:
		beside = filepath.Dir(path)
	case err != nil:
		return err
	case len(entries) > 0:
		return errors.New("the folder is not empty, and nothing in it is overwritten")
	}
	staged := filepath.Join(beside, ".biplane-"+rand.Text())
	if err := os.Mkdir(staged, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(staged)
	for name, text := range texts {
		name = filepath.Join(staged, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			return err
		}
	}
	if isNew {
		return os.Rename(staged, path)
	}
	return moveEntries(staged, path)
}

// moveEntries fills an existing folder rather than replacing it, since it may be a shell's working directory.
func moveEntries(from, to string) error {
	entries, err := os.ReadDir(from)
	for i, entry := range entries {
		if err := os.Rename(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())); err != nil {
			for _, moved := range entries[:i] {
				_ = os.RemoveAll(filepath.Join(to, moved.Name())) // the first error is the one to report
			}
			return err
		}
	}
	return err
}
