/// The shells that have completions. Each script only asks UserTool, so it never goes stale.
enum Shell: String, CaseIterable {
  case bash, zsh, fish

  var script: String {
    switch self {
    case .bash:
      #"""
      _UserTool() {
        # bash splits words at = and :, so the line is split again here, at spaces only.
        local words line typed=${COMP_LINE:0:COMP_POINT}
        read -ra words <<< "$typed"
        [[ $typed == *' ' ]] && words+=('')
        COMPREPLY=()
        while IFS=$'\t' read -r line _; do COMPREPLY+=("$line"); done \
          < <("${1/#\~/$HOME}" completions bash -- "${words[@]:1}" 2> /dev/null)
        case ${COMPREPLY[0]-} in
          :files) COMPREPLY=(); compopt -o default 2> /dev/null ;;
          *=) compopt -o nospace 2> /dev/null ;;
        esac
      }
      complete -F _UserTool UserTool
      """#
    case .zsh:
      #"""
      #compdef UserTool
      _UserTool() {
        local -a lines
        lines=(${(f)"$(${~words[1]} completions zsh -- "${(@)words[2,CURRENT]}" 2> /dev/null)"})
        case $lines[1] in
          :files) _files ;;
          *=) compadd -S '' -a lines ;;
          *) lines=(${lines/$'\t'/:}); _describe UserTool lines ;;
        esac
      }
      if [[ $funcstack[1] == _UserTool ]]; then _UserTool; else compdef _UserTool UserTool; fi
      """#
    case .fish:
      #"""
      function __UserTool
        set -l words (commandline -opc)
        set -l typed (commandline -ct)
        set -l lines ($words[1] completions fish -- $words[2..] "$typed" 2> /dev/null)
        if test "$lines" = :files
          __fish_complete_path "$typed"
        else
          string join \n -- $lines
        end
      end
      complete -c UserTool -f -a '(__UserTool)'
      """#
    }
  }
}
