# Sourced with $root set. Sets $uv, installing it if it is missing, and $bin, the project's programs.

# The first that runs: on Windows, `python3` may be a stub that only points to the store.
python=
for name in python3 python py; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 7))' >/dev/null 2>&1; then
        python=$name
        break
    fi
done
if [ -n "$python" ]; then
    uv=$("$python" "$root/scripts/find_uv.py")
elif ! uv=$(command -v uv); then
    echo "Crescent Solitaire needs Python 3.11 or later, and found no python3 that runs." >&2
    exit 2
fi

# The project has an environment of its own, whichever one is active.
unset VIRTUAL_ENV
export UV_PROJECT_ENVIRONMENT="${UV_PROJECT_ENVIRONMENT:-$root/.venv}"
case $(uname) in
    MINGW* | MSYS*) bin=$UV_PROJECT_ENVIRONMENT/Scripts ;;
    *) bin=$UV_PROJECT_ENVIRONMENT/bin ;;
esac
