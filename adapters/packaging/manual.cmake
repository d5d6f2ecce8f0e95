# Writes qieci.1 from the help of PROGRAM, so that the two cannot differ.
function(append_help title)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  set(last_help "${help}" PARENT_SCOPE)
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REPLACE "'" "\\(aq" help "${help}")
  file(APPEND qieci.1 ".SH ${title}\n.nf\n${help}.fi\n")
endfunction()

file(WRITE qieci.1 ".\\\" -*- coding: UTF-8 -*-\n.TH QIECI 1 \"\" \"qieci ${VERSION}\"\n"
  ".SH NAME\nqieci \\- find and count the words of your own dictionary in Chinese text\n")
append_help(DESCRIPTION)
string(REGEX MATCHALL "\n  [a-z]+" commands "${last_help}")
foreach(command ${commands})
  string(STRIP "${command}" command)
  string(TOUPPER "${command}" title)
  append_help(${title} ${command})
endforeach()
file(APPEND qieci.1 ".SH EXIT STATUS\n0 when done, 1 on failure and 2 for wrong usage.\n"
  ".SH SEE ALSO\nThe full manual, under share/doc/qieci.\n")
