# shellcheck shell=bash
# Commands and options come from the program's own help. Anything else completes as a file.
_qieci() {
  local program=$1 current=$2 previous=$3 words=
  case $previous in
  --mode) words='fmm best search' ;;
  --format) words='words tagged jsonl' ;;
  --input-format) words='tsv csv jsonl' ;;
  --encoding | --dict-encoding) words='utf-8 gb18030 gbk big5 utf-16' ;;
  *)
    if ((COMP_CWORD == 1)); then
      words=$("$program" --help | grep -oE -- '^  [a-z]+|--[a-z]+')
    elif [[ $current == -* ]]; then
      words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE '^  -[^ ]+' | tr , ' ')
    fi
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _qieci qieci
