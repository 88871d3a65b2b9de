; Installs for one user, so it needs no administrator. ./package defines VERSION, STAGE and OUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Notefall"
!define FILE_TYPE "Notefall.File"

Name "Notefall"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Notefall"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "Notefall ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Notefall"
VIAddVersionKey FileDescription "Notefall installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON notefall.ico
!define MUI_UNICON notefall.ico
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\notefall.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Notefall will be removed from this folder. Your scores, settings and songs stay in $APPDATA\Notefall."
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro ForEachExtension ACTION
    !insertmacro ${ACTION} .nfz
    !insertmacro ${ACTION} .osz
    !insertmacro ${ACTION} .olz
    !insertmacro ${ACTION} .osk
    !insertmacro ${ACTION} .qp
    !insertmacro ${ACTION} .mcz
    !insertmacro ${ACTION} .smzip
!macroend

; Notefall is always under "Open with", and is the default only where no other game is.
!macro Associate EXTENSION
    WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${FILE_TYPE}" ""
    ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
    ReadRegStr $1 HKLM "${CLASSES}\${EXTENSION}" ""
    ${If} "$0$1" == ""
        WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "${FILE_TYPE}"
    ${EndIf}
!macroend

!macro Dissociate EXTENSION
    DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${FILE_TYPE}"
    ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegValue HKCU "${CLASSES}\${EXTENSION}" ""
    ${EndIf}
    DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}"
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

; A running program cannot be opened to write, and would be left half replaced.
!macro WaitUntilClosed
    ${DoWhile} ${FileExists} "$INSTDIR\notefall.exe"
        ClearErrors
        FileOpen $0 "$INSTDIR\notefall.exe" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Close Notefall first." /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

Section "Notefall"
    SectionIn RO
    !insertmacro WaitUntilClosed
    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Notefall.lnk" "$INSTDIR\notefall.exe"

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Notefall"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\notefall.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section "Open song packs and skins with Notefall"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Rhythm game songs or skin"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\notefall.exe,0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\notefall.exe" "%1"'
    !insertmacro ForEachExtension Associate
    !insertmacro TellExplorer
SectionEnd

Section /o "Desktop shortcut"
    CreateShortcut "$DESKTOP\Notefall.lnk" "$INSTDIR\notefall.exe"
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed
    !insertmacro ForEachExtension Dissociate
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro TellExplorer
    Delete "$SMPROGRAMS\Notefall.lnk"
    Delete "$DESKTOP\Notefall.lnk"
    !include "${STAGE}/../delete.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
SectionEnd
