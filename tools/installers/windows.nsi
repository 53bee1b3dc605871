; The installer for dist\foxfour. It needs no administrator, and never touches the user's games and models.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 128 ; enough to see that the two executables are alike

!include MUI2.nsh
!include LogicLib.nsh

!define NAME "Fox & Four"
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\foxfour"
!define MUI_ICON "..\..\build\icon.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\foxfourw.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your games, models and settings stay."

Name "${NAME}" "Fox && Four"
OutFile "..\..\dist\foxfour-${VERSION}-windows-amd64-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\foxfour"
InstallDirRegKey HKCU "${KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program's file cannot be opened for writing.
!macro WaitUntilClosed FILE
    ${DoWhile} ${FileExists} "$INSTDIR\${FILE}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Close ${NAME} first." /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

; Only what we installed, since /D= can name a folder that holds more.
!macro RemoveProgram
    !insertmacro WaitUntilClosed foxfourw.exe
    !insertmacro WaitUntilClosed foxfour.exe
    ${If} ${FileExists} "$INSTDIR\foxfour.exe"
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
    Delete "$INSTDIR\foxfour.exe"
    Delete "$INSTDIR\foxfourw.exe"
!macroend

Section
    !insertmacro RemoveProgram ; an older copy's libraries must not mix with these
    SetOutPath $INSTDIR
    File /r "..\..\dist\foxfour\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\foxfourw.exe"
    WriteRegStr HKCU "${KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${KEY}" DisplayIcon "$INSTDIR\foxfourw.exe"
    WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${KEY}" NoModify 1
    WriteRegDWORD HKCU "${KEY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\${NAME}.lnk"
    DeleteRegKey HKCU "${KEY}"
SectionEnd
