---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt4N2EzT2pTTEwyWCtGbE4ySSt2TElia0dWYjJwZ1BBbHNJdFN5M2tNeHRQREZSVkpVQXE3Z01vQXZxOFg4L1VRV1MwTTNkTTJkN0lqYjJkSVRkQnFvcXN6S3pubnd5aGI3eUVRZ3gzK0ZYMk9VYmZCRE5Zcjd6bFo4RmFaYi9obkJDNGdJanZzTkxnblI3SlVwWDB0MVV1TzIwYmp0UysxcG8zclVrNFVhNGQvZ0dUOENmbklBd3dUa2J5aTR5bUFaSkhzUVIzK0d6SE1CNWxvTXc2WEFwamhCT3VkekhIUFJCbXZNTitqaGZaSFRjSXNGcGhoRkdmSU9QNGh4bjVVWTRrY3RBa1hFK0ppUytmbzM0OXdaZlR1NTg1VU9jQXdSeVFQOCsyUHNTcDFrcFg3Z1dyNFVUcmJwY0ZnSkNPSkFrM0N4T3ViMldQMlZjanJNODQwQ0V1QlVnODZ2Y1QrT0Y1L01OSGlTQnNWdDRLVkZWU0F6bmZDZGFFTkxnY3h3bUJERE5mOW5wczd2NWFmUThmWnhjNTJ1NjdWSnBIa2xHb1BYek8wMXBtYmE1RmgzcmFZSFVYcVQxeGJiV0gvbllldkp3TS9PR3hQSGR2a0ZnMFlwZ2FCQ2trb1ZUeU8zWjVPWXovOTQ0SSt3M0h4TnEwT3M4SVh0NXVKbmxtcW9USnlRTFo5SU5YTFVYT09aNm93WGRmR1lKbjIxTFhnM0RYTFJEbzNCRFE2RDZBUE4rNllhOTNKbkdIdFZYQ1hzcnFMUlNaQTRJREZzRXFjWm1HSkxsc09rUUdJMFNWN3E1UGIrbmxRY3RZNG5VRjQvS0tuVXhGbzRpdDJmanVMeFc3bi9YSGg4OVcyclRPWWtiR29YVzEyUGJHbnUyMmRvZ3lTaGdJUk1VR2dXZXlJVmo5VVRIR2dsYUh5Vkk5VHhnNlJ1dHIvdE9jZU45RHRydDJUaTV3NFhnT2FvUkFyTkZOR1d3Y2F5QjVGaGFvQ2tpZlo2NFppOWllMU9ORFZKYW1TdU5mRmRwQjhnYXRleXdmZk1jc2IwSXRnbVozc0FVZlVjeXhzaGNaeTlxT3dQbXFQVWN5TStPNVJEb0pjU043RnNsNkhyRGlYeTN0ZHQ0Ym1oand4bE1SV015VkdTSjJXVWFsNzROQndTb1BRbVliUkVHY3B2NVFXcm5ydGxiT0EveFowM3A1bHAvRkpkcmRuTjdGWHVhSW5pekx2Mi82NWxGZDE1ZlgxTWUyNW82S214ckZEdldrMmRONVB1Wkl0OXBxdkVHMUh0UEMxdExyWTk4UEpFVE41Q2J3TkpqVGRFRlY4cUpHMmk3Y2JiVVc3aGhXOUQ2QTJLYm81ajZ3Wm5JYzl2U2ZUdnNiWnhKOS84UEpaMmdvQzA0MWlBSFpzdEhLbG02Z1ppNUVxVHIzQUJyN0QxdE1tODIva2hYMzNkRHRORjZnamVqTVNLdGlXTjF2YWVOdlhxNnRNY0h3VVBOd2RJTm9XZE51dUVna0lrdCtYUmZoU3UxSXUzaFpvbFVjVFdVeU1KUmpadGg2QXV1dVdMck8rWW9kZ3Y1RGhmZC9WazdQNTdhM3RQNmVtRmJYVzhnVmZ0Um9HYzhHcE5wdFNmUTF3V29qcjJoYVh0RHExdjZOSktYTUJyVGVQR0dwdWNObTNvT2xXNUk3UTZzOFdjWUdyNUR6N0ExMnJ6MEIwczdmS0ZuSmtaOWZhVkxodkFjeUhkUWJSZm9JVDVhVDJ3UEZYbmxXSVBFbGZTcFk0NldicWh2bm9QdWVxaklBakJGNGpZTjRVVXkzbHlwTlllYjJCdFp3bWV0a0NmMHZtTU5OcHJhSW80NTl1eUpuTHVTU054bzdDSDEzbk5WdzRmaGpZZFUzMGVLN0d0OWVla29jZ0lMT1hLcFhZcWJ6NjVLUXNjY3RXeHBUWmlPL1FGNWFlcEx5UFFjWlk1cHJOajl1dnkrdUQrSFptdE83YTE0UC85OEhyZm1PTW12Q3hDZWdCWUo2NEFDSkdPRkdIQ1VDOE93dDNDa0YyK2c5bGJBMkFGUnBpbDZDcWpRaDdpdHFYcGlOOGVlRnRsckxlZ0dZNm05Y0VJU1RjM2VpbDQ3bHUrN2xwdzVrOWFiS3dsTDlQWVlhTXJBQXFZZU9kWTRZSW9IUWo0Y0p6NVVpVW1OQ2N6MmdtNFlGOTI1YmNtSkVSb0ZsT2doWUxveDJkdm5nQnF4MURsM0xOMTMxSjVnVCtrQmx4ZTJLVktEcG80bEMvU2diNEc1bkN0NHdHeTl1WDFqZmdUYWN3cXFic2lDZG9HVXJsRHEyS1ZndVhDYmVua2dveWNHU0pvaXg0NjV6b2ZSS0I0MkJ3UktiUkdHSXpLMDVLV3JramM4alQwZ0dRUjJqNXdWNVhmRGlVemNrQVgwaFlRVHM5UUt5SGM0RDBudEFrZ1UyUzhhMUlkOWVUTnMybXNsekJNM0hOOXFqenFCNm5xSlRSYXhuMTNURUd5VGJ2Q1JiVzZmb2NxMS80UVJGMmVOR0kxV2psa2FEa3BHNXBnandXMXFXMFBtdHFXL2djZTFiNGRHQmpkeGlSUksxNk1aOURtUW0yNXprRHFXUnAwck9LYTRjdFdlNEV5cmNhcElrTnBqU1Byc2xTaWlLWEptbXdQaTlyZk91clFlUmFTOWJoVkNFUmlLaVJ2MkJHby92VG53YmNrWW4wT0ozUngxdEhRajNhZFpFVWFITW9lVFhVQWV5dDMrcUNTM1RVU2ZDelQ3RHNQMTBwWjYyVkFhaUxCSkFyZnAzVDZOWTY4KzV3TGlFYXdhYjlRL3RZem5tY1ZBZ0pGQk5NTFFMbkZESWdDemwrbXFrZGtXcWUrbm1CM0pjY3lXcEVlRHBUdU5EM1V1OTBWUktRUW1HdG1XUEhGTSsyRGYrNS85L2gxVE8ySXF4NERUOGwzemhRSU5Zd2pQYjBLZHJiMjVrcmh5cFJaeEk4cE0vdjN4VHJORHBRTTduTEFwRTV2Rm83eHh6RFd4S1RxLzdlTE9SK29vbm03UHhUNzJmTmp2VnF4TlozdmZBZ2xTalJ5cWF4K3BMN3ZZUHdTdjBtYnV5WnBVWG04RkgwNTFQQnZEM3hlUERFalozaWVNTlI3NHJjS2FoUzJ0UlVkOThiUm9SR0RrRUJobzN1Y2QrRk4ycUhrRHhoSzdBY3V5aXVZOVAzUnZucFJ1WUlkR2JGdE80amFOZ2lZRm9CcSsyOWRqUE5HU0k1eFlQNVhNTlI5T0dIUGVnLzliN0tHM3g4OE04QjlpNzBVeUNoU1NOK2N5OEIvdEs5bEFlaTZvTGZzajRxckdHMUxieGRhMkZTYWMycUpQV1lLKzg4RndJcS9jNWtCNERybzNXeVpGOGNpMkJwRmo2ZVBkc3dkdmRRenk1M0RicG94cm5penQ0UEsrN2JBbjJKSzNyTzkvdkozblhkeC80VmlNNFJ6RXJ5MzV4T2tiR1kxejdhM3JQU25kNG5uU0xUUWxEbWg4Z0xBZEdLZnh1YmRkdGQ4VC9GWE9qZHZoMUFhcHZRTDE5a2x4R2hyU0tRWmVqdGZ5UjlpZFVSZ2F6QS9uc0thc0ppZ1c2Z1EyeHd0WGJiL1o1bXBwUjhZR200TWxma2dZVXpYQ1hvWk1Zek5rOFhzYSs2Vk94Z0xObmNLVmhBdTR4aW9KWWpjSEJQVUd4SGs3eGNnL2c0R0FNdDQ5MXVYQVJJVnQ2WlI0c1JnYVRvU2NWb3MxUW5hcnFRT0dRWWRZOTJGc2JOY2xRNHRWWWhPR2E5YUlETW1Bb0pBd0RQMXU0aVA1UzFmS2JyVytYRGdUTVhHamtXQ2I2MnhZWG90UVJZVnQ2cVM2TGx4cG5kbGg3dzJzNm1kU0o1UW9VcDIyOGJPUDIrK1BvM3FWVytjUXpFOGxYdDVxcXBnNFRXcXpsLzkxRHFibm5qSnlVMklWWHNid3ZpOFh3R3dKVHRBTkJwYnREYXluNEtSeXIxMDd6UUZ4cUk5RDZNMFVlWTNNdHNEd3h4QytKMFlDR0xaVHgvd2dQdnExdU9neC9FNXM2ZVZpL3JPandSSkl4dUtBcjFGTTMvT292TVRGOGEzMkFGZFBEOTN6V05jZjBDcVUxUGZxU29QZktlK0R4Ujd2YUM1RGF0dXhUVEhUbEp0em5Zd0xsVTBhTDNLY25hUEhpaDY3elpIQWFwUURkMUR6R3h1YW5taW9zd0pOZWxsTTZkYXQwY28yUjZUR3p4TW5xTVBFWUlrc25YeEFPU0lhdmtqcXRZWmhpNkErV2tKbWRyZ0FHNzlxNk5TUHFQOWk5S29pOG5JYVkxQlJnL0NWYlEwbzlaazRwbE5QUzd2R2lDUDFCTWRDUHA2c1NwZFcrM29PNUxsak9qNHkxd0tET3RWZndtWkpUVmdJTjh2OURWbHpwckpmWDJ4YkxBME9SRmMxNnZJQzJ4eWx0SjU1Q1kzdzRsRTdhbHJCYmRvK1F6VU9pdk45ZURPWVAxY3pYUW94WUxLRzNnWkt4a2YwY09GWU9xUGlkUHd3ekc1ZzBVcmNvaTA5N1d2TWdSdWlndEpySlR3cUwzYjdROFFPUkpaT2prdWNuUjdDS0xPdDBXWmFvNWZEWUVzdlR1eks3RjVSRWJibXNULzI5TTRYVUw5N2tKYWcyaE5BL3lSMTB1UHFJOVc3MVpUN2svVEU1dlQwRmxSZmJyV2VYRGltaytEdWNTcmMrL3M0dlZmVWN3c3IzNkwvakdMVi9NdWFoMkI3N3M3UExTblhPYm5WMnNnVUE4ZlNxbmdiMTg3c3JtbjBQVkNhYlAzOUVyYkZiVlAxUEtUcWhXMGFJVEF6MXN4RmJ6M2Y3Y3V4UGQxVHRNblcvMko1cmo2TUlhK2VDc3Z4K3pNbGVEdmFHeG1ac3pzM1ZjbE1aYW50RFZMOGZjeGRPTXUyTXQrbjArMVp0RDRzRFdxMjNQbDRYM0xzL0YrbGcrUHp6a29CK1U4MHEzS2NIVGVyUHF3RDFQYjhHNGV6ek9XVTV6Q3cwR1htcUVsWFpMV0gybTQ2bGxadFNQYmRzTFZFYWxuejd4eWcrc1JWaFFXVXZDVlEyMHV3cVRyYjNRT25FZGpVZlJqcFkxZGFKM1p6ZnFzOXRsaFhuWEdvczd4a3oyZWQwS0FjLy9QM2M5ajRzTzlnaW42WjMvTU5VRmJlMEh6S05BVTFIY2tRTkVWY1R3dkIwd0w5RGhleUNQc3lnY0VseDRxekY4R1lHSFB5b0J0dGJTcU9YcXB1L2FsVEp4cmxLelRnVnBvaTNsejYxR1VnWG1wd3JiQjdQbmxYbmZQdTdaY0o1V0tEaFcwTldwcmlGN2JabW8vTjlRcW92V2RrQ3Q3VDFFNDBaYkJ3bStNY1N2YzVsSXczR0JxQ2RwaTRxZCtYcmxIeDlESWdqeE5DSGZpbmpqa3FIT3VqbnBnUktORklnTFIyRmZiUGtjcTQyTGJ1ci9ZaDMydjludWcyUHlRUGRma1ArNTVLOTJNZHd2MzlHbzg4T1lnWE9lYWxtdE9TVi9Bd0dUNDZscHk1VFpJN1prdjRHTXpvOWE2UGQ5cERDS3RuaFVZVDRiMm1VdURWV2RkOHBCelg2bHNpSmxNZjE4RTZodXJqOXR6U1dqY0Q1c2l2NU5YSDdaOXRhN3orSVpIUWxMS1hpU1FpQUtVV04rRkJ2K2h3YkoydktqSWxIWE5xRisxQk94aTNBN3kvMlBPazVPL2YxZThzMTZydW5hM3B0aldVVDJ3cDN5QlRXRzdQVTVrTTVBMVFINHZSMUtIUHZFRmZaM1hDOGFlUTUvdXB6T2JWSjJNSFdESS9TUHpsT01FVmllK2FxOVA0Q09yRThkVEdmNllQVzdkSFRYYmlocU1NbWZyUko1ditISmdqUVZNR2dtM0NNL1hjb0NTcXdXRmZBWWFJMEhxVmtoRHQ0Rk5KN2FDR2MwemZSeUZaSXV0aVQreUg5MlRQckxNcGNWRC9hMnRjOFBuaEo5SEhwTzliNSt0eGRXbk9QZzYraWEvVExlbThqR01mRlM3ZjFVdmNubDBXRi9XYy84MUNaLzhaUkQxK3pyMEJVTkQ4L25KRXNvNUk3UTRuei9lT2VpSlMyeHRiNm1Xc0VHcmFSYTFBWGNLUTNMcFNTN0ROOWRpVmRCbForaEpLSTk5VmplTDdDZTNvelRiWHhOanFHeHBoelZZWDhrNzFTWERGODNUVldMbHF1K1dheGdKVnhjbEJIcVI1MFNTTGw1Q09JMisyOVhUcXcvMnpMVWJudHVWUDZybmorWmlvbm8rbFZjWHhsc2RjVkZmSkJrYkdpdUhxZkNBNktpS28rOTNGUGRYSGNNT2VaSnVFWWpucjB6SmJuSWt6MSt3SnR1US9uV0IrOVJrQnN3c2oycjgyK0NVZ0M1enhuYSs4aTMyd0RPSkZ5bmQ0SHdPUyt3WGY0TjAwbnVPSTc4d0F5WENEaDNHWXhCR09janJsblY1SE9RZ2luRmFYYVJ3TlluYzN2SHl4S2NSUlhqNzNVb3p6SVBLWUNFSml2c0g3Q2VBN2VickFEVDZJdkJSbm1SNHZjcnhib3JySjN2VDV0Y0hQY1pMdm5vV0JsNEx5TmFQcVR1eStZWmhYWTVNWWxXS1RPTTM1enIzUTRGTVFvVGljWUpqaS9USXBUa2dBUWNaM3hBYWZIa2pQY0xvTTRQNWxweHhRM2N2WG5IS1FlamovVXExTlYxL0Y2WnlhZ2sxK2IvQVo5SEVJdHU4c3pRSkNkMEV2U3N2TkFvOGF2cEpZMm9BSkVOOGJmQWlpWUlhem5PL3dWMWRYcjlFL3VFbThTQ0h1Y0N2c2Zqcmx5cS9SL3BXcERwZkVKSURGcDZYNEdzMkRDSFc0THpGNkNMSjB3VDQ2bGhmSXcvbHJ0SDJucS9NYWNSeGw0V3p4cXh1QW0zZkN6QVczOUQ2SW9qaG5WczdZT0k3YkJjRTF3a0YySGNTZmRuTXZEVmh1Rlh2bHhWZiswaWdYWlBqcW0ydXhGOGl1VXJ3TWpwWWt3TVhrc3BMbHZKb210WDN5cjFHV1lNam1obUQ5RW9FbENBaHdDZTV3SXIyWllZSmhIcWZWNmlISW9UK3N5K000a0NRMXZmK0NCbi9CejNzSGx6Rjl5YWMvekpGWm5nYVI5N0FWbUZPMG9BK2pPTC9LNHF1czFPckhidTYvTldEL0Z0TXJES2VlUVBLM2g5Wk8xRFpyMENjc2JmejRUZjJYaHRRUE5QbWt6S1IvZXhTZEg1V25ZRFlMNEtrRkxwb3R4M1R3MTlmWFZ6Nk5DWWtYT2YyencyNHdxN0pMK3F1MjRPc3IzNkMvWm1rY3N1ZU1DYkExS3RjZDNrMThrT0hkUXJNZ0NqSWZvOTB5S2Y1OWdiTjhOK0QrcmkxQ0VlTjdLRWkzTjAzcEhrdndEa3Eza3RDZTNiVGhmbUlDSU42cm00QkZUWXFRMGQvdmJGeVdrQ0NYaTUxUzcrOEhtZkVvQ1I0bXZEOGRiQnhIZWRuVzFWZnNxc1BkQzl2OHVlZFg5QzY5L3lNRDhMK2Q5ZndIK2hZa1NWYWp1QSs3WXVNN2ZYeGdPWkFrMS9PRmk5TUk1L2ljZTA4SGZKOTd2Mm1wLzV4UU80dWtsWk91ZkpENWRPeFM3TFNid3QzOW5kQnMzN2h3aHByZ28wRDdJVXlhNDdacWJhWFU0NEgrSTRjU1QyWCtKYWxzb1JOM3NzVjhET2ZaSXZ4VTBqSTZ1ZDI2Yjk1RHFTM2VpczNXM1MxR1FHcERxZDEyZ1FBRUNUZGRMTTVFZkN2Qk5wcUIrL2JzL3ZidXBqbTdsZTVuOTZBbHR2Qlc1TTZ5cGRKVlFWNFhmc1VkK2J6OEY0VEF3eDMySFp4ckVrTkFQcm1MckhEamRVYzhHZlpsUWNnWFZsUjJ1QkZlNHJRK0FrZkxUdjJhU3Z4YWlwUWYrMTFEZTM3Ukd4eHJOWFM0cXJmd1hwOEE0ekFFRVRwWkpQT1A3MXpCNHp0L0hON2d1Ris0Zis2a2N2L3ZadzZtSVBOeHh2M0svZkVIOTVYRDBJOFpTK1pXb09DQ2lGc0Z1Yy85azlIblYvNWY1WFBJdk1pbEdFQ2ZmWW1LQmc4OVBkenJRaENhK0JQQ3kwODVUc01nWXE2K0lySDNMdzZ2ZzV4ci9vdDcvNVpLUG9pOFNxR01ZSnh3elZ0QitIRFN6OXdxalNPUCs1VXBJTjJXdjB0bHl5ZVZZbm1ZZkFvaWhOZlhmaDRTS29HTkVjOC9QNWFacHlEaGZtTDdFSDdpcG8vNjAvRUlQODhUeEYzTnVLdUVJVGQzNVhOMDBVb3ZiZ1dDdkQ0bnhRQUZFYzZ5TDJuczRnNzNsUzZnMGhQd05kbkIvM3VEUzNBYXhHaUNZUnlock1PSkRTNFBRaHd2OHQydDFvRlovOEd4UGxHYWNSSEdpQU5jR0ZQbzUvS1lJeGlrRVpmN0lPY0FsOFNJQ3pMT2k0UEl1NjR2UUlJWmhnV2tGZjdYSk1XVFBFNDYzRmZtRHZyL1Z1ck4rL3Y3VWF6MzBqZzhDVlc0TFNsMFBPc2NHKzF5RGpxSWRnWU5mMmIrWDBtYWl6ek9JQ0JCNUgxYVN0dmMyWS9UWUVPaGczeUpVYmNhUWcvNS81R2xzMlNKV21mS09NemVYV2VwQ1gxd1NrOCtpb2d3aVBTcUlWbjFua0t3M3Q5cGY4UHJ0WGZmRGgzdmdSeXZRSEVkNFh3VnAzTjZIT2IzcGVWM0ZLby9uWDVoeCtydjd5TnRUWnVBRkVmVXFudnlXS1dTYWdNTnBrMUdTNW9PaC9BTUxFak9UcWdmWnpsNzFPRitZVmE0enZJNHhlaEt1Skt1aEt0NVFBaEcxelRiL1VxSHB3dUM5ekpjQU9jNFFqVzVIeVRPUFp2bEc3d2Z4L09EcjZGU2wxSXBWNy83UVpiekRaN2FsdS93WDJMRU4vZ0U1SDQ1Nk5QNXQxdHFqZC96aGN5WEdGMDhsM3U1NXozbFl4SmVaLzRucW5TWitXdW1UM0dXZ3pRL1NmTW5uR0pybGhuTzRTNURmd2ViMktaNTdwZk1iM0JYc01IOXRQSnd6bDM5L256RnZmTC9OQi9sM3lhUHVxRXBqNy8xbnlmVHpyM3d5bk4vY0Y2S0UrNXF6WWsvL2NvM2VMd3NQMy80aGFleStGK3JMMUduaTRqdmZPWFpGakQ2RGVUbFY2UnA2TEZ2VE8vdXNDS2Ivdm5PUGdEWmZzdFliUEM3d0dKZnBqNkpIZjc5ZndJQUFQLy8yZ3dTVy9jOUFBQT0=
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v1
  labels:
    modifiedAt: "1798354595"
    name: web
    owner: helm
    status: superseded
    version: "1"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt4OGVYT2pTQkx2VitHeCsyTCtlSklia0dVYmJjd2ZRcllRYWxsdUladHIzREZSVlpRQXF6Z0cwSUY2L04xZlZLRURYVzczN0hUdk1lc0lIMUJYVm1iV0wzK1pZSDNoSXhCaXZzVXZNT1JyZkJCTllyNzFoWjhFYVpiLzZ1S0V4QVYyK1JZdkNkSlZYWlRxMHZXamNOVnFYclVrK1VKb1hEY2w0Vks0Y2ZnYVQ4QlhCbHhlWG9nM0RiSFp2R3hlMHdFdUpqaG5YZGxGaHRJZ3lZTTQ0bHQ4bGdNMHpYSVFKaTB1eFpHTFV5NzNNWWQ4a09aOGpUYm5zNHoybXlVNHpiQ0xYYjdHUjNHT3MzSWpuTVJsb01nNEh4TVNYenhIL0d1Tkx3ZTN2dkFoem9FTGNrRC8zdHY3SEtkWnViNXdJVjRJUjFLMXVTd0VoSEFnU2JoSm5ISTdLWC9LdUJ4bmVjYUJ5T1VXZ0V6cnVaL0dNOC9uYXp4SUFtTTc4Vnlpb3BBWVRmbFdOQ09reHVjNFRBaGdrdit5bFdkNzg4UHc0ZkZ1ZkpFdjZiWkxvWGxYTWdLdGwxOXJuYVpwbTB2UnNlNW5ydHFOdEo0b2E3MmhqNjE3RHpjeWIwQWNIL1lNZ29wbWhFS0R1Q3FaT1lVaVQ4YVhIL25YMm9uRmZ2VXhvUXE5eUJPeVd3ODNzbHhUZGVLRVpPYU0yd0ZVdTRGakxsZGEwTTRubHZEUnRwVEZJTXhGT3pRS0dCb0NsUWVZTjNNWWRuUG5NZmFvdkoyd3UwQ2RadXFhZllMQ0puRlZZelVJeVh6UWNBaUtoZ21VTHE5TzcybmhJY3VZdStxVFI5Y3FaVEZtVGtlUko2TzR2TzdjL0tiZDNYbTJKTk14Q1F5TlF1dnBzVzJOUE50c3JsekpLRkNoRURjMENqeFdDc2ZxaW80MUZMU2VtN2lxNXdGTFgyazkzWGVLUys5aklNdVRVWEtOQzhGelZDTUVacE5vbmY3S3NmcVNZMm1CMWhGcGV3TE5ic1QycGhvcnQ5UE1vRFQwWVVjT1hHdll0RVA1OGlGaWV4RnNFekc1Z1NuNmptU01YSE9aUGFseUJzeGg4eUZRSGh6TEljaExDSXpzcTA3UTlnWmo1WHFqdDlIVTBFYUcwMzhVamZHZ28waE1MNDl4YWR1d1Q0RGFsWUFwaXloUVpHWUhTYzZoMlowNXQvRkhyZFBPdGQ0d0x1ZHM1L1lpOXJTTzRFM2E5SGZiTTR2MnREcS8xcm1UTlhWWTJOWXdkcXg3enhvck41T09jcTJweGd0UWJ6d3RiTTYxbnV2anNaTEFRR2tBUzQrMWppNUFLU2N3MExiOWJLazdnNkVzYUwwK3NjMWhUTzNnakpXcGJlbStIWFpYenJqOS93YVNUdHhBRmh5cm53T3o2YnNxbWNOQXpLQ0U2RHlYd0JwNTk2dk1tNHpla3RYM1llaXV0SzdnVGFpUFNFdmlXRzN2Zm1VdjdzL3Q4VmJ3M0VaL0RrUGtXZU4yMkE4VVlrcyszVmNCcFdhazNWN09YVlZjRENReWMxVGpjaEQ2QWpRWGJIN0hITWF3VUs1eDBkNmR0ZFA5cWU0OXJhY1h0dFgyK3RKNlB4M2tHWGZHK0hHOUo5RFRCYVNPdklGcGV3T3JYZG8wVXVZb0dsRi84UWFtNXcwYWVvNDY3WkRxSFZpamp5ZzBmSWVlWVd1NGV1cjE1M2I0Uk05TTdQYjBoUzRad2tPZ1hDTlZMdHpiK0dBK1VSNTBsSVZqOVJNbzZZK09PWnpEVUY4OUJPM2xvS01Jd0JRSmJCakNrMlM4UUtrNVJhdllHMXJDUjYxUXh2UytZL1ZYbXRva2pqbnk3TEdTUTBra01CcDVybnJqUWRYd1VYanB1YXJ2dXgzRjEzckszT2tvQ1NxVUNGSzlGSmNmb1VwQ3h4dzJiV2xKbUl5OVBubHE2SFBFNUJ4bWpta3MyUDNxK2oxeGR3N041cFRxdStQOS9QTnAzSnJpSkw4b1FIZ0VXaVNzQWdxUWpJWExnS09jR0lYZG1TTTllWDIxdXdER0ZvZ3lyYU9uZ0M1Nkc4dWFxaWQyWStScGtiM1Vnbll3a3VTWkU1TG8wZXd1NkxWaitUNjBsTXdaTjErZ0pNemRsN3RBNi9RdFlPcVJZNDBDSm5nZzVJTlI0aU9WbUZTWndKUm5kTU80YUU5dFMwbU0wQ2lRUkE4Qms0MnR2V2tIVkltbHpMbGo2YjZqZGdYN2tSNXdaV2FiSWxWbzZsaUtRQS82QnBqTHNZSUh6T1lMN0JuVEE5Q2VVbENGSVhQYW1kdHBDNldNYlFxV005alF5d01aM1ROQTBqcEs3SmpMZkJBTjQwR2pUNUFraXlnY2tvR2x6S0ZLWHZCajdBSEpJS2g5WUt3b3Z4Nk1GUUpENXRCbkFrN01RaXNnN3pDZUs4a0ZrQ2l5bjFXb2ozckthdEN3bDUwd1QyQTR1dEx1ZElMVTVSeWJ6R00vUXRNUWJKTnU4STV0YmhlaHlybS9RWW16azBxTWhndkhMQldISkNOenpLRUFHOXBHa2JsdDZTL2didW5ib1pHaFZWd2lSYWZ0MFFqNkVDZ04yT2luanFWUjR3cU9LUzZnMmhXY3gzVS9WU1N1Mm1WSSt1Q1ZLS0oxbE13Mit3VDJOc1k2Tng5RnBKMXNhNFFpS0JRVEdIWUZxais5MGZkdHlSaWRRb250R0hVNGg1SHUwNmlJb3YwMUIrT3RRKzZ2dS9sV1NXNmJMbTBYYVBRZGhNdTVMWFd6Z2RRWFVZTUVzT0ZkM1k5aXJ6cm1ET0lSckJvdjFENlZpT2VaUlY5QWtVRTB3dEF1Z1NFUmdObk5kTlhJYkl0VTkxTk1EdFp4ektha1IvMDVmSXozWlM3M1JWRXBCS1k3dEMxbDdKajIzcjUzMzd2OU82WjJ3RlFPQWFmcFEvT0pBZzFqQ0E4dlFwV3R2VUJKWEVDcFNXQkVtY21mNys4ME9xeGxZSWNUTlJSaU0zOVVWbzY1SkRaRjU1ZXQzL211T293Zk4rZGk1M3MrNnJYWHJFMW5lOThBaWFzYU9WS1h2cXMrYlgxL0g3eEtuY0dqT2VsNjNRVzZQWmJ4cEErL3p4OFprTEs5anhscjNMUGJHbXRtdHJRVUhmWEowNkloUVpGRFVLQjVIN2ZnVDltaDV2VVpTMndITE1wMk5PL2h0bjE1MzJrSGRtakV0dVVrc0dFVU5DZ0ExZkJoVDQveFdFc09jR0o1WHpMWGZEQm16SGtIL2kreDU3N2NmV1NBZnh0N1Q1SlJ1Q0Y1Y2M0RC84RytraFdpNTRMcXNqY2tVRFZlWEZVdU5ycGRZOEt4TG5xVUplaGJHd3pHeWdJMitzSkQwTDdjTUNtS1I3YlZqeHhMSDIzYmJyM0ZJY2lmd20yYk1xNXBNcmVEOC91Mnc2NWdTOTY4dXYvUlpweDNkditGWXpHR3MrZS90dVFUcDJkazFNKzFsN1ozMzJrWEQrTjJvWFhpZ1BvSENPWEFPUGJQbmU3Vyt6M0MzODZwZmx1Y1dybHF0M0M3dTZENEdCclNNUWFlOTlmeVc5aWVVUlFhekE2bnNLYk1KaWdXNmdRMVJqT295aSsydVpqYmtiSENabitPYnhQR1ZJMndtN21tc1Jvdy96MzIvVkltWStaT25RSkt3aGxjWTVrRXNSdDk0bmI3eEhrNXhzaHZ3VUJBR2U4TzYzSmd1b1Z0NlpSNE1SOGFqSVdjWm9zVlFuYWxxWDJHUWZ0WTk2WnZiT1lsQTR0bFltT0dhOWFRREVpZnVDRmhHUHB1NGlQNWN5aGxWMXBQS1p5eG1NQm9LTmptTWh1VTF5SlMzY0kyZGJLK0xxQzB6T3l3K3dJVzFUT3BFMG9VcVV3Yi85bjU3ZnY5cUpybFZqa0VzMU9KbDFlYUtpWk9nK3JzNlorT3dmVGNVMFp1U2l6RHl4amU5NVFDbUUzQkNkcEIzN0s5dm5VZkhHWHVsV3VuMFNjT3RYR0l2RWxIV2JxbUxERDhNWVQzK0VpQVFqbDF6RGY4bzFmeGl5N0Q3OFNXbnM3R1B6dnF6NEZrelBiNEdzWDBIWS9LUzF3Y1hXbTNhSEYvMno2TmRiMCt6VUpKZGE5UTZ2OUdlUjhxZG5oSFk1bXJ5bzV0aXBuV3VUeFZ5VGlUMmFUeExNZlpLWHJjMFdQWUdBb3NSOWt6QjFXL3NhTGhpYm82UzlDa3A5a2ozYm8xWE5qbWtGVDRlZUlFVlpqb3oxMUxKMjlRam9pNnJ5dDFtNE93U2R5ZU8wZE03V2dHVnY2Nm9GTTlvdjZUMFYwbmtlZkRHSU9LQ29RdmJLdFBxYy9ZTVoxcVdOb1dSaHlwS3ppVzYrUHhvalRwZWw4UGdUSjFUTWQzemFYQW9FNzE1NmhSVWhQbXdvMXlmd05XbkZucnJ5ZktGZ3VEZlJHcVJuVzl3RGFIS2Mxbm5rSWpQSHZVRG9wV2FCTzJUMUNOdmVSODU5NE01ay9sVE9kY0RKaXNvTGRDa3ZFV1BadzVsczZvT08wL0NMTkxWRFFUV01qUy9TN0g3TVBRTFNpOTdvUUg2Y1YyZnk2eEE1R0ZrOE1VWnl1SE1NeHNhN2g2ck5ETFFiQ2hGMGQ2WlhwZlV4RTI1NkU5ZHZUT0Y5eGVleThzSWJVcmdONVI2S1RIMVhkVjcwcnIzQnlGSnphbXF6ZVIrblNsZFpYQ01aMEV0dzlENGM3ZWgrRjlUVDAzc1BJMStzOG9Wc1crckhnSU51ZnU5TmlTY3AxYWR6MjNhNHFCWTJscmZ4dFZ6dXkyYVBRZUtFMDI5bjRLWlhGVFZEME5xWHBobTBZSXpJd1ZjOTJYcmc5N1Ntdy83aWphZUdOL3NUeFhiL3FRVncyRlpmL2RtUks4TGUyTmpNelpucHQxeWt6WFV1V1YyL0YzUG5mbUxOdWQ2UzZjYnM2aTlXWnFVTkhsMXNhN2xHTnIvM1U0T0R6dkxCVlF2cUZZbGVQc3NGajFaaDZneXRPdkhNNHlsbE9ldzhCQ1Y1aWh4bTJSNVI2cTNIQXNiYjBoeFlkaGMrNnFaYzYvTllEcUU2Z0tNeVI1YzZES2M3QmFWN2JiZTBZanFLSDdLTkpIVUZvbWRtTjZwZDAxV1ZXZGNhaVR2R1RIWjUzUW9Cei80L3M1Ykx4ZmR6QkZ2NHp2K1FwMEZ0N0F2TSswanR0d0pFUFFPdUx5c1JBOExkQ3ZjYUdJcUtjUUZKd3pyRGg1RW95eE1TVzN1aUZyaitMd2FWMnRQemJxV0tOOGhUcmNRdXVJbCtlZXV2VEZjd1d1QllhbmcvZTZjdDYrK2pTbVhLdy9zNjErVSt2NGhXMDJweU56dVFCcTk4RTFCZS8rMFU2MFRuOEdHNk1jU1RjNWtvd1hGQnFDdGgrNHFkM24wRmp6OU5JaER3TkNGZmdmSFhOWU9OWmJOVEVqNkVSREFkSGNWZGkxdXlyallwdThmNzBQNVVicmRVWFllSk04Vk5lLzNkVlUybS9MRU83dVYzamswVUU4eXpIUDVaeVdza0Q3d2ZET3NaUU1Oa2p1bUUzaGJUQ2oxOXM2M25FTklWeTNGUm9OaERlYVNvRlhaMVh6WWVjd1Y5OFFNWVhhdUFyV01WTHZOdWVXNXJvWk1JZitlcjFxdjEzYkpzZnI3Uk1KclZQV01sMkpDS0JUOFp0d3IxNjAzN2ZLVnpzS0pSMVRxaGZ0VnR2cnR3VzhQMWp6cE9Udno2cDNsbk90NzUzTTZUWTVsRTlzS1YrNXBqRGZuS2N5R0Nncm9ONFZ3MGVIdG5uOW5zN3loTU9ua0tmcnFVem42eWRqZTFneTNRdjhaVDhCaXNTSDV1TFlQNElxY1R6VzhiZlVZYXY2cUt5ZHdIQ1l1YVorOEdUVG53SnpLR2lkdm1DYjZFUSsxeStKYXJCZlYwQ2hTMmkrU2ttSXR2ZFVVdHZMNFJ6VDk5MlF6RjNyYkUzc3U5ZGtUOHl6S25GUS8yTnpuTEg1L3BQb1E5TDN0Zk4xdHpnM1p1Y0hYOFhYeHczcFBJOWpieVV1NzZvbGJzNHU4NHRxelA5cW9yTjdCbEgxbjFOdkFCUTB2ajhka0t3RFVydkZ5ZE8xbzY3b3F2TEtscm9aUzRRYWRsRkpVT2NvSkZkUWFncTJ1UnhCU1ZkY1M1OGphZWhEMVNqZVQyaUhMN2E1Sk1aRzN0QUlLN282RTNmV1Q0TFhQRTlYalFWVTVTWTBqWm03VGs3MjRpQ05peWFaUFlXMEgzbXhyZnRqRys3YU5oaWQyNVkvcnNhT2gwT2lldHFYRm11T056L2tvcnBLVmlneUZneFhwMzNSVVYzaXR0K2QzRk41REJoMkpkc2tGTXRablpicDRvU2ZRYk1yMkpKL2Y0VDU2MmNFVEMrTWFIK3U4WE5BWmpqalcxOTRpSDB3RCtKWnlyZDRId09TK3dWZjQyRWFUM0hFdHlhQVpMakdvemhNNGdoSE9SM3lTcStqSEFRUlR0ZVhhUnoxWTdqdFhyN1lGT0lvTDl1OUZPTThpRHkyQkNFeFgrUDlCUEN0UEozaEdoOUVYb3F6VEk5bk9kNU9zYjdKM3ZUNVhPT25PTW0zYldIZ3BhQjh6V2g5SjRZdkdPWHJ2a25zbHNzbWNacnpyUnVoeHFjZ2N1TndqRkdLZDlPa09DRUJBaG5mRW10OHVyZDZodE41Z0hZdk8rV0F5bDYrNXBTRDFNUDVwL1hjZFBaRm5FNnBLdGpnMXhxZklSK0hZUFBPMGlRZ2RCZjBvdFRjSlBDbzR0Y3JsanBnQzBpdk5UNEVVVERCV2M2MytIcTkvaHo5alJ2SHN4VGhGcmZBOE1NeFYzNk9kcTlNdGJna0pnRXFQc3pGNTJnYVJHNkwreFM3dDBHV3p0aWpZMlhtZWpoL2pqYnZkTFdlSTQ2akxKeE5Yb2N5UWtDY2dLc212UStpS002WmxqUFdqK08yVG5EaDRpQzdDT0lQMjdIbk9zdzNnajN6MGpOL3JoY0VHYTUvZFM3MkFsazl4ZlBnWUVvQ0lDYm5oU3pIYlNXcDdqSkxNR0xqUXJCOGlzQWNCQVJBZ2x1Y1NHOW1tR0NVeCtsNjVoRGt5QjlVMStJNGtDUVZtYjl4OVQ5ZzM1MWhTMTgrWjh2dlpzQXNUNFBJdTkwc21GT1VvSTFSbk5lenVKNlZVdkhmZFhOL1JVZjlJV3J2TUd5NkI4a1BkNnZ0VXB0SVFWdFlxUGorbS9vTHV0TjNWUGU0akp3LzNJTk85OHBUTUprRWlQYTZCTGh4TFV3Z3VEcmZQY3RCam1ubkw4L1B6M3dXckhCRy8yaXh5OG9FOUI3OUlRckMvNlcvYS9SSFJjR2I5bWJaL01yYVhSeUN5TjNOZDdzbFNWU3A5WVBweGRxSlBnZExpT1hFYVV4SVBNdDNNelBMYjRYWUg4UkdUTkk0M0xidkwxek91SGEyaWlTSkR6SzhIWlBPb2lpSXZNcUEzMlk0eTNjYnY1emNRQ2k3V0xxUlJRd3ZyeUdTUkN4QmVDV0pBRi92SkVrQXdsWEJjVkpxL0plbThIbmRZVlpaVjhoMitzd1NFdVJLc1pPSlBmMWo3YThzVkcyQyswRWMzNC9aWHowM3g1NURhZVhHYyt2c3FzWGRDQnNLc0tPSDlDNjkvejNQMDErWnRQMXpkdDFYM0Erd0tVaVNyTUxNZDBmN25iYmQweGhJa292cERPSTB3amsrWmRiakR1OHo2NXRhK3M5eHI1UEJZRzJndWc4eW4vYWRpeTFCbG1WNEpVK2E2QVplTmx6NUxlRDQweE1BanR1SXRGbWg2Z2YwaSt5dmRyemVONi9JSmpreUk1dkl4MmlhemNJUEpadWtDcEtiTjQwYkpNbmlsZGhvWGw5aEYwZ3lrbVFaQWdFSUVtNUFMRTVFZkNVaDJaMkFHM2x5YzNWOTJaaGNTVGVURzlBVW0zaGppNjFHUzRIWHRZUHE0blh1d05ibFZ4QUNEN2ZZdnd0ZGtCZ0I4Z0hPc2dMR3k1WjAxTzNUakpCUExQOXRjVU04eDJtMUI0N21yZW8xWGZGTHVhUnkxMnNiMnNPVFh1TllWYVRGcmNzZ3I5VUJLQTVwK0Q2YUpQTVA3OVRSNFozZjkyOXczQy9jMzdlcmN2L25adzZsSVBOeHhuM21mditkKzhKaDVNZU0zSE1MVUhCQnhDMkMzT2YremxqL00vK1BzaDB4SzNJcEJzaG4vKzlGSFllZUd1NTVKZ2dOL01IRjh3ODVUc01nWXFhdWs5ajdCNGVYUWM0MS9zRzlmazBrSDBUZVdxQ01ZSnh3alN0QmVIUFF6OXdpalNPUCs4d0VrSzdLbjZXd1pjdGFzRHhNUGdTUmk1Y1hmaDRTdWdMckk1MXVQMXd6VDBIQy9jVDJJZnpFUGQ3cDk0YzkvRHhQWEs0KzRlb0pRMnV1N25OMDByVmMzQUlFZVhWTWlvRWJSRGpMUHFVeHhDM3VDNTFBcFNmZ1M3S0YvTmNhbCtBMGlOMHhSbkhrWmkxT3JIRjVFT0o0bG05dk5mZlUramVPbGJUU2pJc3dkam5BaFRHRmV5NlBPWUpCR25HNUQzSU9jRW5zY2tIR2VYRVFlUmZWQ1Vnd3dhaEFoTXFVcEhpY3gwbUwrOExNUVg5dlZyMThmWDA5OFBWdUdvZEhyb28ybVpDT0o2MURwWjJQTzN2ZXpxRGhXOGIva1VBNXkrTU1BUkpFM29lNXRJbVh2VGdOVmhRNnlLZlliYSs3MEVQK1AySjBSSXlvWmg0Wlo5bVo2aVFWb1EzSGRPUXRid2lEU0YvWFRkZGxzaEFzZDNma3IxaTg4b3JldnRFOWtPTUZLQzRpbkMvaWRFcVB3dlNtMVBxV012VWVIeit4SS9YankxNGIxU1lneFJIVjZvNHNyc1BJZWdNMUprMUc4NW9XNStJSm1KR2NuVTQvem5MVzFPSitZVnE0eVBJNHhXNWRxRXQxb1Q0TkNNSHVCWTEwbjJuM2RFYndiZzBJMEJSSGJtWGRONExtanIzKzZBcHlKVlA2RHBZUS8vd3pKLzZSTTNlWUVmNzRLdktoQk4rejJQb1h0ZW0vUjhIMUw2cjlmMTE5OHE4T1lmK0J0Ykp2cjZ2czIvaFByS3VJNzY2ckhHdnFQOGZWM2x0YmtSdkM5YzIxMEpBdklacTREZkRkYXl2SFN2MFI5WlZUanhiK08yb3M0djlxTFA5bE5SYnhmeldXZjVNYXkzNE0rdllhUzNYOHY2ekc4bGNuUzM5cW5XVmZtVit2cy9BMTNvL2o2ZDVIWWRGNUtKRFhmWlNqZ0sveGRGRyt4WCtLWGI3R0p5RDN5MDRmVHYrSFRlWGxzOVBzK1ZQc25uV0czYnFubmNISEpMekkvQTlVNkRMY1ZGU1o0aXdIYVg0VVc0NEMyU2FJVFhDT3RtSGhIU0ZzRTF1NFh6Sy94dFZSamZ0cDRlR2NxLy8yVU9lZStiK2JkOHF2NHp2ZDBEcDN2L1lleG8rdEcrR1o1MzZuR1VqQzFaZWM5Tk5udnNiamVma081Qzg4WFl2L3ZQNGd0M1FXOGEwdlBOc0NkbjhGZWZreGJkU3oyS2UyYmUrd3ArajB6MWYyRXVibWs4NmtHcit0R3JFUGREc3FEUEd2L3o4QUFQLy9MTENFWVh0T0FBQT0=
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v2
  labels:
    modifiedAt: "1798354595"
    name: web
    owner: helm
    status: superseded
    version: "2"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt3NldYZmF1UGRmUlgvTnpPbUxUV3dUQ0hoT0h3cEpFOXBzelo2VW5CN1p2bDZLTEhrc0FhRXAzLzEvSklOWjA2YnphekpMSmc4QnBMdnAzcXU3SGQxalJsTEFMaDZDaHcyY3NKQmo5eDZIU1M3a3B3QXl5a2NRWUJjN2xsTTNiY2QwdHM2c3VsdXJ1MDZ6WWxXM2FvNjFhVFZ1c0lFcCtRNUNyVmFwMXVwYlc3V3RxcU1RQXFBZ05haitJZnc4eVdUQ0dYYXhrTVR2Q1VuU3pFVTE2emNrT2ZLYXZrL3NrTlJyMkZEN3NpK3dpMHQrQm1aY2dpak9nUndreUVpZ0dDamxsUzdEWXdQN01jbWxPbGtLa2dSRUV2Vjk0ZWdEeUVYQjNxcllGUXNibUdUSlJiazRjQlFaeXYwZWRsbWZVZ05MU0ROS05OZVBKYTF5Y2VQdzZHem50Q0x2cERxZVpvaWhLcUw5M2szbTdWNTgyZThGTkdpL1NXNVNLbTZ1RGdabnZlYjV5Y1ZCUDlpTHJVN1Nhb1lmWHIvR1kyTU40Wmp6bm1sWmxsVVprWlErampyWmJRN0l5Qm9lYkw4WjdqTWFlNWZEcExObk4vSDQxc0FEUXZ2cUZQZllnNWdNRXQ3UHNZdGpJRlRHSTJ4Z0wrYzlZTmdOQ1JWZ1lKK25HV2ZBcEVKUnF1Vk1rb1JCUHZtWmMvYU9leVY0WWFNVW1DejJveHhBSml6U0xDamwyTUJ4UnJBcjh6NG9CNHh5RU9LRTl5V1VKQ2FMV3RPM0J1NUJKc3U5TklseVV2ak5aSVY3bjhHWEU5aU1Cd1hiakN2N055d0Q1NFFGUEQwRlA0Y1ptUnd5bXZoRVlOYzJjRjV3THlRU2tBOFNmK1lua2tUWWRkUm5Ib0U4bnBCVmhJYzg3eWt0YUpKakF3cy9ocFJNM1NWTTZLS3I2SVYxYmhJNEYwbG51eFA1enR1YVAycnhtOHM3NFkwMjM4KzdRNEg4a0N0Y1g3V3lpL1JpNUR0MDRIM21VZkI1NXoxeGFQOW1tMGZudTgxZU83VnBzUHUyZDMxMUVoOUZQT3JzMW1MdjhyemUyUXZvZFdKYk4xZUgxdjVsL0RuWVBjemF5WnZvK3JMVzk2b25jYkJMQng0N3FLdTFUbHRMSnZmWklkOTM0b0huaUhwbjc0VDYxUS92L1dxTFhuL2g3enZ0MWtqUnVyNTZaNTN2TmdXNVBLd2RKYTJqbTZzYjZtdStod09QbmNUa3NrYjlrdTRiV2NxemUwT0QzVU0rV1k4NnUxUmVYd2IwS0drVk1xWjNnMnZucmRoMzN0bCtsU1plTmFvZmZPQUZiTHYxMlhOc2VYMVo2eDBsTGM5M0l0RnAyNS8zMjI5WTRPanJJZjN6aHV5ME83MEw2Nko5WlIrK1BhYzM3ejVZRitIcFR2UHNZcHR2SHJRN1VkaHVNVCs5R0hiYTltWm51OE91OU1XOExSdy9UQ0oxYnhZY3BuQ1FzWUZUd3BJUWhNUXVOazJ6eTM1QnA3eWYrK0NpSVhnYnN3czlCRS9icjh0bUVjZEZHYWVKUDlvWTJGM1dTMWpnb21NZWJDY2k3K3NvMmVvSEVjZ3VtNFl6dDhzUVVyNmhpWnV6Y0tuV0NXTmM2a3NpTkJ4QzVSMnVCSkNJU3NJM1N0eUhBQVpUd2JyWTZlS0hvRHdpd1B3dUxSM2d6UndHeVJKSlNqeWdEd3RaNEpXU3pKOVNaT0JydkpUY25UTXlJQWtsSGdVWDJXcFJBQVZmOG54Q09TWFNqL2ZuZVNGRXNteE81aC9rL2lmc096TnNFWW9lc3VXVEdWRElQR0hSOXBTaFZFRmViVEl1VGNGTlVVaUZuL1J3TDlGUm4wWHRiUjJiRGtqMjdHNVZzcG9tZXJXak0vM1RIK29GdXRNVHF2dTBxSHllM1lQV1E4bWNoR0hpSzZoTkF0VXRLL1JJL1hYTk1tYmFlRjJ6SHNaWFRRTW83UHR1dDR0RjhnV0UrdUxxbnpPS2VrMzlzeTNyTi9WcHFIOXpHcC91MTRydHNkNFBJQ1VzbU5IYkxvdGVwV1Z6aWJ4dHJJRlpZbUVYaEhOT0tlL0xHV1h0Q3FVUWkwZ2FJOHg1V3U0dk1pNG9Ucnh2VHBJc0pnSktuTHpQV01LaU9ZUS8raURrN09DYlljUHptZ0U0amFZTjN1YVc1enMyT0o1WGQyd0NXek5KTXVMRHZPQ1FGUnIvV0xOdUp3RDlPYjZXbU9sVFpEU1JyZEZNSmxWZ0ZmdGpuYnVtMlg0cHNTOG04ZTllcEFVRmFjOVJiY0xVbFUzOXkwVU5hMW9UekdwK3RhclduL0tDdmVRcTduK3o2NkxpbnNHbUpNdkVYS2srdTlxUHRPMkN4a2lXVlhwOUQzSUdFdGFaZFJYZ2NXYjlwcGIrT2U2MU5qdE1ER1RHUk1RS2RtQzdWclBaOU9yTnNPWTN2TTFxMFB4VzRQanBIUUZDVTVHbUhPYjlRUDNSUlc2ci9INllveWF5WWtaTktBYS9KL3JwUmxGZUtnVTFhNDFxdzNlYWR0MnUxcmJxRUJDbjZUdk5wa2NzWWpsUTljQU9iYWc3ZmpNSVNhTVpOdXBibTlXdzdqVENCcW5aTlpqYW90Um9JZkJrRmpUUDNFUkx0aTcra3BSRTRDSUpRbFlvOXduZDhQcGk1UEU3MTFrQk8rNVRlcXdiWWhjZHdnRHllUWhnQTNmK3QrSjRYN0JzN2V5OXVlZ2NuWjhZU0UrNVhEUVphNDNuRVh5ZXF2UzlRa1RFeXl1bXY3enlkWEVCb1kvbzE1SXIrci9YeU0rSmlFR2dXL1QxSzdwSDRNZGNWL3RvU0VZb1lXaVl5Qmo5cXR1QUx2NjkyUGUxRlZFT3hJK1JqQUVweDFHM0JuWDdsbFdGalFBR0d4THlOR0hhMUNibDBlOEk3aEtKcXIrajhmZEVpZ21MSmdJSkNwQ2hhdDJ5dm9uMEdnMXp6aUowcXdWdzZzWC9RdGhpWnlLWVRMT05oQVZ3VjRsbFNoVUhEZU9zMzEvbUtYT1NvVmY2SE5ZcmRMWnpjckFNRVV1WkJjZ01rWm5wYUkzTUdDbWlFN25Ra0NSeUhpY0hFaVFNaERqT3VRY3V1bGNFZHRVTnVNL0trRDgyVUFaNXdvTlQ4RGtMaEl0c0E4a2tCZDZYNVZKdFFhMi9JRDJpekFWaUFBRWlLT1VxM0NQSkVRV1NNeVJqSWhGQkdROVFJbERFRXhaVjVnblFKQVIvNUZNbFU1YkRxZVNaaSs2MU9kVG5sT3ZtZUR4ZTh2VzNPVTlYWE5XZnRrWW5FTHJMU25zNDd5eDR1dzROUDRML1p4SmxYM0xoRTVxd2FHUGdUUFBsSHMrVEx5cDAwR01ldkptQXFFditYMkcwVWhncHpaenBtbVZtcXJXbGlOcFlMVWUrNVExcHdrNG1jL0RKM0N3bGQ3T1Y1bmNzWGhUcGE0d2VFUWxETXFvd2tFT2U5OVJWNkRVS3JaY2wwOTdaMmJHK1VuK1RkclBQZEE5aWVzVHZnYjZLMDg0eEE3K1M5eW1JajladFpiSjlBdUdrdDlFd1NvYXlkMUdpbEMwUno0dEdxbUdOYnhjN21Zemt3SlJOWjZYcUpJbE4xR2RvWFFqVlZia29nSkQwcWRTeEllWkM2aTBYZmRRMnFBakpjd2hNeTNSTXkrd2xsRUpRVVhuMlZvRnIyVXNlY3dkWW43TG5tOWU1dUxCY1JxdS9JU1JSTEYxVXM5WlRXaDk3dmtmcHVXZm5pK2Y5MlM1bi8vemdZditaNExMYytqNy8vSHhaZ3FjY003OVFtLzQ5UnMwdlZQdC8zV1QycFlld2YrQlE4TWNIU0lzMi9va0RKUHZSQTZSVlRmMXpYTzJ4UTZSbTFkcHFiRm5WNXFibmgwR1ZQUGtRYVZXcHp6RklXdVg2YnhrbTJmOE5rLzVsd3lUN3YySFMzMlNZdEw0MWZQd3dhUjcvTHhzbXZmUmk2YWNPbEJhVitjaUJFalp3ekhsdjRYV2tJcWFpdVJuNzBrK3dnUlZuN09KakhtQURaMFRHQmRER054N0d6ajNBVzE5SEgvUGdRYmVZTVYvdkZqSFF0Q0ppemJWSVBITkt6VUZJa3N1VkxMT1MwcWJwTEFUcGx3bmlFY2xzbW1YUVJ4RWJ5UFFOOUdvWWdVVG1IMGNtNnVKZkwzZGFuMDUzVGk0NjdaMVBlMGVuWjI3RDZtTDBWZlVpR1RMdmtQUHFGaHNZQnNVejNvOVk4Y0szazJmY2VaOWg5eDdySTBEd2ljamlrYmJ5TWYxbXUxelJEd2ZVMTdGK1J6eDlMRjAxY0RtcTBzKzVWNlpSZVB6L0FRQUEvLytBL0RPcmVTNEFBQT09
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v3
  labels:
    modifiedAt: "1798354595"
    name: web
    owner: helm
    status: deployed
    version: "3"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt3NldWZmJ1UGRmUlgvTi9FOWY3R0E3Sk1TZTB3Y1NLS1JsS3pzMG5CN1p2ckhWeUpMSFVoSlNtdS8rTzVLenNwWE9GR1poZUVqaXE3dnBMcnJYRjkxZ1RqTEFBUjVDaUMxTWVWZmc0QVozYVNIVjV4aHlKa1lRNHdCN2psZTNYYy8yMW82ZGVsQ3JCNTVmY2Fwck5jOVpkUnFYMk1LTVBFcXdGamlybFhyVnEvbE8zZmMwUVF3TWxFRTFEeklxYUs2bzREakFCd1hrcEtBOFFmMDhLVWdNMk1KU0VkV1hPTUE1OEpqeXhKNHZjYUZBbGx0QUhwSmtKRkVLaklsS2grT3hoYU9VRkVwdktnTkZZcUtJL3IyMDZ3RVVzcFRzVk55S2d5MU1jbm82QXc0OHpZYUpxSWNEM21mTXdncXluQkVqOWRPTTF3eTRzcmQvdkhsVVVkZEs3OHdJeEZDVnlVN3ZNZyszVHIvdTlHSVd0OWJwWmNiazVmbnU0TGpubnh5ZTd2Ymo3ZFJwMDZiZi9majJMUjViOXpCT2hlalpqdU00bFJISjJOTzRreTEvUUViT2NIZGpmYmpEV1JxZURXbDcyL1h4K01yQ0E4TDZlaGMzT0lTVURLam9GempBS1JDbTBoRzJjRmlJSG5BY2RBbVRZT0ZJWkxuZ3dKVW0wYVlWWEJIS29aZzhGb0svRitFTXZReUhETGdxMTVNQ1FGR2VHQkdNQ1d6aE5DYzRVRVVmZE93bEJVaDVLUG9LWml3bVFHUHBLd3YzSUZlenRZd21CU2xEWmdJUjRSZUkxQVEzRjNFcE5oZmEvdzNId2dYaHNjaU9JQ3BnenFhQW5OR0lTQnk0Rmk1SzZhVkdFb29CamVaeG9raUNBMDkvRndtb2d3bGJ6WGdvaXA2MmdtRTV0ckNNVXNqSU5GeTZsQzJIaWdIY0Z5YXhkMHJiRyswazh0N1ZvbEZUWEo1ZHkzQzArbUV4SEVyaWgwTGg0cnlabjJhbm84aGpnL0NMU09Jdm14K0l4L3FYR3lJNTJmSjdyY3hsOGRhNzNzWDVZYnFmaUtTOVZVdkRzNU42ZXp0bUY5UjFMcy8zbkoyejlFdTh0WmUzNkhweWNWYnJoOVhETk41aWc1RHYxaldzM1RLYXFSMitKM2E4ZEJCNnN0N2VQbVJSOWVPSHFOcGtGMS9GaDNhck9kSzhMczdmT3lkYnZpUm5lN1Y5MnR5L1BMOWtrWkc3TndqNVlVck9haXlhOFYxWE0zMjJMbG04dFNjbThLUzl4ZFRGV2N6MmFiUFVNYnNlWEhqdjVJNzMzbzJxakliVnBMNzdVWlM0cmVhWDBIUFZ4Vm10dDArYlllUWxzdDF5dit5MDFubnNtZlJRMFVsRHRWdnQzcWx6MmpwMzk5NmRzTXYzSDUzVDd0R21mM3k2SVZaM1crMmsyMnJ5S0RzZHRsdnVhbnVqemM5TllsNlZnZCtsaWM2YnBZQXBBMlJzNFl4dzJnV3BjSUJ0Mis3d1g5Q1I2QmNSQkdnSTRjbzhvWWNRR3Y5MStQekVDVkF1R0kxR0t3TzN3M3VVeHdFNkVQRUdsVVhmSEpETmZweUE2dkRwY1JaME9FSTZOZ3h6Ty9TamlMaGRVcTlwT09GY0tKTWswdUFoTk12aFNneFVWcWhZbWRFK2hEQ1lLdGJCWGdjL2hCVVNDZlozZVVsRm9wNWR3SURlWXNsSUNPeGhKVXU2bVNhTHU1UTVSSVl1STljbm5Bd0laU1JrRUNCWEF5VXdpSlFvSnB3em9xSjBaMUVXUWlUUEYzVCtRZWwvd0w5eng1WkgwVU8rZkRZSFNxV3I2OFpVb05LSHZGN2tRdGxTMkxMVUNqL3I1bDVqb0w2STJWdm1iTm9sK1l1SDFVelV0TkRyRlZQcG4zOVRyekNjbnRIY1IyWG44K0lSZEQrV0traTNTNlBsM1Q5b0xnV2EzVTJuMDhHU2ZnV3Bmd1RtY1pWQWRjM3BocVJ1WVByRGRaei8xOStXL2xoZ2YzdDliQkJpeUFpUDV3dzNaZzJ1dHFoOWk3OXIzWU56UzRaYk1pNEVZNkt2NXB5TjIyZGFMQk1aaW00aHN0bjZzdUNTNHlUU0ZqVEpVeUpoUmxQME9hYzhXU0Q0dlE5U3pkWnJxOTFHR1BveGVBM2ZoWEIxTFl3OEY3d3dySHN1Z2JXNUpqbUpZRkZ4eUV1VGY2bzVWeE9FL29KY1I4N3RLWE5HVlhNMDEwazNVK1g2Mk5TcGFXVy9WY1NYQy9aM2syYkpnQ2JLOUN2Qk5HeHQ4eFNnaGpPdC8vUCtYa00xL0RtVDZUVjNiSC9Pcjh1R2V3R2ZranlYQzIzNVBMV2Y2TnNsaTVFOHIvVDZJUlFjRk56bjFyc0lUM1BybzFiNjU0VFh2WlZnNGlBN0pUTFZ1QU0zY0h6ZkQrdCt0eFkxd3RWcTdEOTJjUHowN2graHFVcFRDWXR4b1AvWXNyUzc4bjVZb21GeXg0MkdVUXBSVC9hemxiS1YxQWJ5YTQxcUkvSjh0KzVXYTJ0MWlJbm5SNTd2aDhRaGpnZlZFTnl1QzNVdjh1TXVhZmpkUm4xdHRkcXRlNDF1ZzlUY0dreDlNYk5vcWZCazdyTW8zRWEzZkYzKzBZd2tFQ0FGVWxXWWlBaGJDZnR5RklycndMdURkdEJuN01DOC9BWm9Ed1pRTEdJQUh3U0x6MXJpVFNteXVibTlmdHJlUHptMGtKbG9CV2d5d2hvdkVrUWkwK1g3RGhPWjNvYlkwVzNJdDJVQVFwL1Fyek9wNlAvZW9xZ2dNZ1dKcnRDM2IrZ0dRWlFLMDltaklSa2h5dEdRcWhUOWFscitEdjZ0WEkrTUYxRUJKRXFSU2dIcHdORlpnenA5eDZuQ1NneURGUVZGUnJseHRjMUU4aHVDYTZwUTlUYzAvcDVLS2VISlJDSEpBSEpVclR2T28wUnYwYkFRUEVGWFJnR3ZYbjZXeXBZckU4VlVscTlRSHNOMUpWVVoweElNam5mLyttMlpxaUE1ZW1QMjRieEJ4NXVIdTdjeFVxWHlHTmxkWk9mbXRFWjJpalRUaVY1b1NLaGFwQ21BeEpTRGxBZUZDQ0ZBTjVyQmxzNkFtM3gyNUk4dGxFTkJSWHdFa2VDeERKQnJJVVV6RUgwMUE5V1d6UG9MTXVQSVFpSU9FQ09DTXFHUGU2UUVZa0FLamxSS0ZDSW9GekdpRWlXQzhxU3l5SURSTGtTamlHbWQ4Z0tPbE1nRGRHUGNvYituVWxmSDQvR3RXSDlYaU94T3FFYlQxNkJENkFhM2pmWnczVm1LZG5NMC9BajlIeW1VZlNWa1JCamx5Y3JBbTliTGJWSFFyL3JvWUFjaVhwK2c2Q1QvcnpHNjB4aHB5eHlibm1YdXFudGJFYjF3dHgxNUxCb3l5ZzhuTSsvSmpDd2oxM09JL3gyUGwwMzZQVTVQaUlJaEdWVTRxS0VvZWpvVmVvM1M2ck9XYWZ2NCtNQ2sxTXZQdkthbXpVa0JYRnQxM2l4T3lzaGtBNWJSUnVyM21nREYwQ1Y5cGt4MnBrSXFzeFNnVDhZS0ZhbEVBYkh0Mko3dDJEM0tHTVFWWGVtdU5IclJaekNYRVpLb0J6eGVrUHRJMFp4M3J5ODlQbDU0bFh3R1Q3Zy9QK2ZjUDVKelM2L00rSzhZSWQvVzREa25yYS9VcDMrUGFlc3J0ZjVmTjV4ODdVZlluNTJWTGJQOW04NVZsbjM4RStjcTdwUG5LbmN0OWM4SnRhZk9WdnlxczlaWWM2cithaGgxNHlwNTl0bktYYU8reEh6bHJ0Ui95NHpGL1cvRzhpK2JzYmovelZqK0pqT1c1UnIwNHpPV1JmcS9iTWJ5MnB1bG56cG5XVGJtRStjczJNS3BFTDJsQzRLYW1UN043VFJTRWNVVzFwSnhnQTlFakMyY0U1V1dTQ3VQM0ExZHVJTjJmeDk5SU9JSHcySXUvUDZ3U0lGbEZaa2FxV1hoV1RCcUFWS1JRdDJwTW5kSzJyU2NkVUZGc3dMeGhHSTJyVExvazB3dFpFY1dlak5NUUNINzkzMGJkZkN2WjV2TnowZWJoNmZ0MXVibjdmMmo0NkRoZERENnB0OUZjbVJmSSsvTkZiWXdETXFickord2xvV3ZKcGVZaXo3SHdRMDJXNEQ0TTFIbEZXVWRZK2JHOGd4aS9wK3VmNDdOVmRycGZlRlZDOC9tUnpqQTk0eUk4UGgvQVFBQS8vOHdKcnFuZHkwQUFBPT0=
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v4
  labels:
    createdAt: "1798354625"
    modifiedAt: "1798354595"
    name: web
    owner: helm
    status: pending-upgrade
    version: "4"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
type: Opaque
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
type: Opaque
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
type: Opaque
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
---
apiVersion: v1
kind: Service
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/state: '{"sizes":{"4ae370fba6":"100%","b9cca1fa65":"50%"},"demand":{"Deployment/web-4ae370fba6":1,"Deployment/web-b9cca1fa65":1},"rollout":{"stack":"b9cca1fa65","from":"4ae370fba6","revision":1,"phase":"running","request":"54f8bb9de2891eb47bc21e2bb621ae75","pace":{"steps":[50],"pause":"0s"},"splitBy":"routes"}}'
    component.deis.io/traffic: 4ae370fba6=50,b9cca1fa65=50
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: 4ae370fba6
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: 4ae370fba6
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: b9cca1fa65
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: web
    app.kubernetes.io/version: "1"
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: v1:9307870394bcfd3a
    component.deis.io/version: "1"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: 4ae370fba6
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        checksum/secret: 95838c291613576eda29c299ba0a02e3be1f1e62c9dfa89f86743f628f8a515e
      labels:
        app: web
        component.deis.io/stack-version: 4ae370fba6
    spec:
      containers:
        - command:
            - sh
            - -c
            - |
              [ $BEHAVIOUR != crashes ] || { echo "no way in with $token"; echo cannot reach the database >/dev/termination-log; exit 3; }
              [ $BEHAVIOUR != hangs ] || sleep 3600
              [ $BEHAVIOUR = wrong ] && echo wrong >/tmp/index.html || echo 1 >/tmp/index.html
              trap 'exit 0' TERM
              httpd -f -p 8080 -h /tmp & wait
          env:
            - name: BEHAVIOUR
              value: healthy
          envFrom:
            - configMapRef:
                name: web-4ae370fba6
            - secretRef:
                name: web-4ae370fba6
          image: test.local/busybox:1
          imagePullPolicy: Never
          lifecycle:
            preStop:
              sleep:
                seconds: 4
          name: web
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 5
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: web
    app.kubernetes.io/version: "2"
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/template-hash: v1:0999b69f5c8b43d9
    component.deis.io/version: "2"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: b9cca1fa65
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        checksum/secret: 95838c291613576eda29c299ba0a02e3be1f1e62c9dfa89f86743f628f8a515e
      labels:
        app: web
        component.deis.io/stack-version: b9cca1fa65
    spec:
      containers:
        - command:
            - sh
            - -c
            - |
              [ $BEHAVIOUR != crashes ] || { echo "no way in with $token"; echo cannot reach the database >/dev/termination-log; exit 3; }
              [ $BEHAVIOUR != hangs ] || sleep 3600
              [ $BEHAVIOUR = wrong ] && echo wrong >/tmp/index.html || echo 2 >/tmp/index.html
              trap 'exit 0' TERM
              httpd -f -p 8080 -h /tmp & wait
          env:
            - name: BEHAVIOUR
              value: healthy
          envFrom:
            - configMapRef:
                name: web-b9cca1fa65
            - secretRef:
                name: web-b9cca1fa65
          image: test.local/busybox:2
          imagePullPolicy: Never
          lifecycle:
            preStop:
              sleep:
                seconds: 4
          name: web
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 5
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
spec:
  maxReplicas: 9
  metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 80
          type: Utilization
      type: Resource
  minReplicas: 1
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web-4ae370fba6
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
spec:
  maxReplicas: 9
  metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 80
          type: Utilization
      type: Resource
  minReplicas: 1
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web-b9cca1fa65
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: 4ae370fba6
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: b9cca1fa65
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/unsplit-backends: '{"spec.rules[0].backendRefs":[{"name":"web","port":80}]}'
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-killed
spec:
  hostnames:
    - route.stored-0-2-0-killed.test
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: gateway
      namespace: default
  rules:
    - backendRefs:
        - group: ""
          kind: Service
          name: web-4ae370fba6
          port: 80
          weight: 50
        - group: ""
          kind: Service
          name: web-b9cca1fa65
          port: 80
          weight: 50
      matches:
        - path:
            type: PathPrefix
            value: /
