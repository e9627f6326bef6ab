# shellcheck shell=bash
# Source this to run a private Ollama with SmolLM2-135M until the shell exits. It sets the EXIT trap,
# and exports what the tests' `real_ollama` fixture reads. It needs micromamba, curl and python3.
# Downloads are kept in STORYBIBLE_TEST_CACHE, so only the first run is slow.

ollama_home="${STORYBIBLE_TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/mkdocs-story-bible}"
ollama_pid=""

stop_ollama() {
  if [ -n "$ollama_pid" ]; then
    kill "$ollama_pid" 2>/dev/null || true
    wait "$ollama_pid" 2>/dev/null || true
    ollama_pid=""
  fi
}

install_ollama() {
  [ -x "$ollama_home/ollama/bin/ollama" ] && return
  micromamba create -y -q -p "$ollama_home/ollama" --override-channels -c conda-forge 'ollama=*=cpu*'
}

serve_ollama() {
  local port
  port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])') || return
  export STORYBIBLE_TEST_OLLAMA="127.0.0.1:$port"
  # Ollama writes a key pair to HOME.
  HOME="$ollama_home" OLLAMA_HOST="$STORYBIBLE_TEST_OLLAMA" OLLAMA_MODELS="$ollama_home/models" OLLAMA_NO_CLOUD=1 \
    "$ollama_home/ollama/bin/ollama" serve >"$ollama_home/ollama.log" 2>&1 &
  ollama_pid=$!
  for _ in $(seq 120); do
    kill -0 "$ollama_pid" 2>/dev/null || break
    curl -fs --noproxy '*' -o /dev/null "http://$STORYBIBLE_TEST_OLLAMA/api/version" && return
    sleep 0.5
  done
  echo "Ollama did not start:" >&2
  tail "$ollama_home/ollama.log" >&2
  return 1
}

test_ollama() {
  HOME="$ollama_home" OLLAMA_HOST="$STORYBIBLE_TEST_OLLAMA" "$ollama_home/ollama/bin/ollama" "$@"
}

install_model() {
  export STORYBIBLE_TEST_MODEL=smollm2:135m-brief
  test_ollama show "$STORYBIBLE_TEST_MODEL" >/dev/null 2>&1 && return
  python3 -m venv "$ollama_home/hub" || return
  "$ollama_home/hub/bin/pip" install -q huggingface_hub || return
  "$ollama_home/hub/bin/python" - "$ollama_home/weights" <<'PYTHON' || return
import sys

from huggingface_hub import snapshot_download

files = ["*.json", "model.safetensors", "merges.txt"]
snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", local_dir=sys.argv[1], allow_patterns=files)
PYTHON
  cat >"$ollama_home/Modelfile" <<'MODELFILE'
FROM ./weights
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
# Stop after one paragraph. Asked for prose, this model never stops by itself, and each retry takes minutes.
PARAMETER stop """

"""
# With more, Ollama slows tenfold whenever anything else runs.
PARAMETER num_thread 1
MODELFILE
  if ! test_ollama create "$STORYBIBLE_TEST_MODEL" -f "$ollama_home/Modelfile" >"$ollama_home/create.log" 2>&1; then
    tail "$ollama_home/create.log" >&2
    return 1
  fi
  rm -rf "$ollama_home/weights" "$ollama_home/hub"
}

trap stop_ollama EXIT
mkdir -p "$ollama_home" && install_ollama && serve_ollama && install_model
