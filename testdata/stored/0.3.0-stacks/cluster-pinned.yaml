---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: web-b9cca1fa65-5b8c5f4fbd
  labels:
    app: web
    component.deis.io/stack-version: b9cca1fa65
    pod-template-hash: 5b8c5f4fbd
  annotations:
    component.deis.io/base-name: web
    component.deis.io/chart-values: '{"spec.replicas":null}'
    component.deis.io/generated: stand-in
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: v1:0999b69f5c8b43d9
    component.deis.io/version: "2"
    deployment.kubernetes.io/desired-replicas: "1"
    deployment.kubernetes.io/max-replicas: "2"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
spec:
  replicas: 1
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: b9cca1fa65
      pod-template-hash: 5b8c5f4fbd
  template:
    metadata:
      annotations:
        checksum/secret: 95838c291613576eda29c299ba0a02e3be1f1e62c9dfa89f86743f628f8a515e
      labels:
        app: web
        component.deis.io/stack-version: b9cca1fa65
        pod-template-hash: 5b8c5f4fbd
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
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: web-cfdcf6967
  labels:
    app: web
    pod-template-hash: cfdcf6967
  annotations:
    component.deis.io/chart-values: '{"spec.paused":null}'
    component.deis.io/name: web
    component.deis.io/template-hash: v1:4a803f4781ad43bd
    component.deis.io/version: "1"
    deployment.kubernetes.io/desired-replicas: "1"
    deployment.kubernetes.io/max-replicas: "2"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
spec:
  replicas: 1
  selector:
    matchLabels:
      app: web
      pod-template-hash: cfdcf6967
  template:
    metadata:
      annotations:
        checksum/secret: 95838c291613576eda29c299ba0a02e3be1f1e62c9dfa89f86743f628f8a515e
      labels:
        app: web
        pod-template-hash: cfdcf6967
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
                name: web
            - secretRef:
                name: web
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
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzhSN2FYT2p1UGIzVitIaDNxcDU4ZGhwd0hFUys5YThNQ1RHdUIybmpSMjI2YTRwSWNsQUxKWUxlTUU5K2U3L2tzQTIzdEk5YzdldTZ1a0JDZW1zdi9NN0FuL25JeEJpdnN1dnNjczMrQ0NheDN6M096OFAwaXovSGVHRXhBVkdmSmVYQk9tdUtVcE42WDRtM0hYYmQxM3A0ZWFoY3kvZFBZanRlNGR2OEFUOHlRY1FKamhuVTlsRkJ0TWd5WU00NHJ0OGxnTzR5SElRSmwwdXhSSENLWmY3bUlNK1NITytRWWZ6WlVibkxST2NaaGhoeERmNEtNNXhWaXJDaVZ3R2lvenpNU0h4emRlSWYyL3c1Y1BkNzN5SWM0QkFEdWovSCttK3dtbFc3aS9jaURmQ21WUTlMZ3NCSVJ4SUVtNGVwOXhCeWw4eUxzZFpubkVnUXR3YWtFVXo5OU40NmZsOGd3ZEpZT3dYWGtsVUZCTERCZCtObG9RMCtCeUhDUUZNOHQvMjh1eHZmaHEveko2bU4vbUdxbDBLelNQSkNMUkJmcThwYmRNMk42SmpQUytSMm8rMGdkalJCbU1mVzg4ZWJtWGVpRGkrT3pBSUxOb1JEQTJDVkxKMENya3puOTUrNXQ4YkZ6YjczY2VFR3ZRbVQ4aGhQOXpLY2szVmlST1NwVFB0QmE3YUR4eHpzOVdDWGo2M2hNKzJKYTlIWVM3YW9WRzRvU0ZRZVlENXNITERmdTdNWW8vS3E0VDlOVlRhS1RLSEJJWnRnbFJqT3dySmF0UnlDSXpHaVN2ZDNsM1dhZTFCeTFnaDlkV2plNVd5R0V0SGtUdnpTVnhlS3cvLzFKNmVQRnZxMEdjU056UUtiYURIdGpYeGJMTzlSWkpSd0VJbUtEUUtQSlVMeCtxTGpqVVd0QUZLa09wNXdOSzMya0QzbmVMVyt4eDBPdk5KY284THdYTlVJd1JtbTJqS2NPdFlROG14dEVCVFJEcWV1R1kvWXJxcHhoWXA3Y3lWeHI2cmRBSmtqZHQyMkxsOWlaZ3VnbTFDSmpjd1JkK1JqQWt5TjltcjJzbUFPVzYvQlBLTFl6a0VlZ2x4SS90T0NYcmVhQ3JmNyt3MldSamF4SENHTTlHWWpoUlpZbmFaeGFWdnd5RUJhbDhDWmtlRWdkeGhmcEE2dVd2Mmw4NWovRmxUZXJrMkdNZmxtcjNjWHNlZXBnamV2RWYvN1hsbTBWdlUxOWVVcDQ2bWpndmJHc2VPOWV4WlUvbGhyc2ozbW1xOEFmWEIwOEwyU2hzZ0gwL2x4QTNrRnJEMFdGTjB3WlZ5NGdiYWZwNHQ5WmR1MkJHMHdaRFk1amltZm5DbThzSzJkTjhPKzF0bjJ2di9JMGtuS09nSWpqWE1nZG4ya1VwV2JpQm1yZ1RwT3JmQW1ualAyOHliVHo2UzFmZmRFRzIxdnVETmFZeElHK0pZUGU5NWE2K2ZyK240S0hpb05WeTVJZlNzYVM4Y0JqS3hKWi9xVmJoU085SWViMWRJRmRjamlTd2QxYmdkaGI3Z21tdTJ2bU9PWTdlUTczSFJPK1RhNWZuVTlwNDIwQXZiNm5sRHFkSkhnWjd4WkV4bmxVNWdvQXRRblhnajAvWkdWcS8wYVNTdllEU2g4ZUtOVE04YnRmUWNLcjJRMmgxWWs4OHdOSHlINXJBMTNyNE9oaXM3ZktVNUU2T0J2dFlsUTNnSjVIdW9kZ3IwR0orc0ozWkdpcngyckdIaVN2ck1NY2NyTjlTM0wwRnZNMUprQVpnaWNWdUc4Q29aYjY3VVhzQnQ3STB0NGJOV3lGTjYzN0dHVzAxdEU4ZWNlUFpVemwxSkpHNDA4WkQ2NExtcTRjUHcxa09xN3lORjlyV0J2SElVT1lHRkhMblVMc1h0WjFjbG9XT08yN2EwSVV6R3daQzh0dlFWWkhLT004YzAxdXgrZmYrQmVNaERzNzJnOWxhOFgzKzlqRnNMbk9RM0JRalBRSXVFZFVBQmtyRkdERGpLaFdIWVh6clNxemRVKzJ0ZzdJRW8weFE5QlhUVHg3aWpxWHBpdHlhZUZ0a2JMZWdGRTZtemRFSVN6Y3orbWw0N2x1KzdscHc1MC9hYkt3a3I5UFlVYU1yUUFxWWVPZFlrWUlJSFFqNmFKRDVVaVVtTkNjek9raXFNaTk3Q3R1VEVDSTBDU2pRSm1HeHM3OTA0b0VZc1pjNGRTL2NkdFMvWU01cmc4dEkyUldyUTFMRmtnU2I2RHBqTFp3VVBtTzAzZDJBc1RrQjdRVUhWRFZuUUxwSFNFMG9aZXhRc2wyNUxMeE15ZW1hQXBDbHk3SmliZkJTTjQxRnJTS0RVRVdFNEppTkxYcmtxZWNPejJBT1NRV0R2eEZsUmZqK2F5c1FOV1VCZktUZ3hLNjJBL0lUemtOUXBnRVNSL2FwQmZUaVF0Nk9XdlZIQ1BISER5WjMycEJPb2JsYllaQkg3MlRVTndUYXBnazlNdVVPRkt0ZitFMFpjWGpSaU5GNDdabWs0S0JtWlk0NEZ0Nlh0REpuYmx2NEduamErSFJvWjNNWWxVaWc5ajFiUWwwQnV1YTFoNmxnYWRhN2dtT0xhVmZ1Q002dm1xU0pCYXA4aDZZdFhvb2lteUpsdERvazcyRG5yMm5vVWtRNnlWUWhGWUNnbWJ0Z1hxUDMwMXRDM0pXTnlDU1gyejZqamxSdnBQcTJLTURyZWN6VGRCK1R4dnJ1L0tzbHRFOUZ4Z1ZiZlViaFoyVkkvRzBsREViWkk0TGE4dStkSjdOV2Z1WUo0Qkt2R0cvVlByZUo1WmpFVVlHUVFqVEMwUzl5UUNNRHNaN3BxWkxaRjZ2b1U4NU45SExNdDZkRnc1YzdpWTVsTHZTZ3FoY0JFWTl1U3A0NXBIK2w5K0h2UTN6RzFFNlp5Q2podDN6VmZLZEF3aHZEeUp0VFoycHNyaVd0WGFoTTNvc3prM3gvdnREcFVNckRraEMyWjJDd2U1YTFqYm9oTjBmbHRIM2MrVXNmeGJKY1hoOWp6NGFCWHNUYWQ2YjRERXFRYU9WUTNQbEpmOTdGL0RGNmx6ZHl6TmVsKy9UVjhQSmZ4WWd6L1hEd3lJR1c2VHhsclBQSmJoVFZMVzlxSWp2cnFhZEdZd01naE1OQzh6M3Z3cCt4UTg0YU1KZllDVm1VVnpYdDU3TjArSzczQURvM1l0cHpFYlJrRkxRcEFOWHgzb01kNHFpVW5PTEY1THBsclBwb3k1bndBLzdmWVEyOVBueG5nUDhiZXEyUVVLQ1J2em5YZ1A5RXIyVUthRjlTV2d6RnhWZU1OcVoxaVo5c0tFODV0TWFBc1FkLzdZRFNWMTI1cktMd0V2ZHNkazZKNFpGdkR5TEgweVg3czBWdWZndndsM0xZcDQxb2tLenU0cnJjZDlnVmI4bFoxL1NlNzU3eXIraGVPeFJqT1VmemFraytjZ1pIUk9OZmVldDZ6MGl0ZXByMUNVK0tBeGdjSU80RnhIcDhIMjFYNm51R3ZjbW5lSHFlMlNPMFhxSDhvaXJQUWtNNHg4SHE4bG4rRmZZN0MwR0IrdUlRMVpUZEJzVkFuc0RWWnVtcm56VGJYS3pzeXR0Z2NydkJqd3BpcUVmWXpaQnJiRVl2Zjg5Z3ZaVEtXYU9FVXJpUmN3VFhXU1JDN05TU29QeVRPMnpsRy9oa01CSlR4SHJBdUJ5WXFiRXVueEl2RjBHZ3E1TFJickJHeU8wMGRNZ3c2eHJvUFkyTzNMaGxackJPYk1seXp4bVJFaGdTRmhHSG9UeE1meVYrNVVuYW5EZVRDbVlxSkc0MEYyOXhrby9KYWhDb3FiRk1uMVhYaFNwdk1EdnR2WUYzUFNaMVFva2hsMnNYUElXNS9QbzdxWFc2ZFF6QS9sWGg1cDZsaTRyU296VjcvNVJwTTg1NHljbE5pSFY3RzhINGdGOEJzQzA3UUM0YVc3UTJ0NStDc2M2OWRPNjBoY2FpUFErak5GWG1Eekk3QThNY1FmaVpHQWhoMlVzZjhJRDRHdGJqb00veE9iT24xYXYyem8rRUtTTWJ5aUs5UlREL3dxTHpFeGNtZDlnalh6NCs5eTFnM0dOSXVsTlIxZGFYaFB5bnZnOFVCNzJndFEyckhzVTB4MDVUYlN5Y1pWenFiTkY3bU9MdEVqeFU5ZGx0amdmVW9SKzZnNWplMnREelJVR2NObXZTNm5GSFZyZkhhTnNla3hzOFRKNmpEeEhDRkxKMThRRGtpR3I1STZyZEhZWnVnQVZwQlpuYTRCRnUvT3RDcHA2ai9hdlNySnZKNkdXTlFVWVB3dFcwTktmV1pPcVpUTDB2N2d4Rkg2Z3VPaFh3OFhaY3VyZlI2Q2VTRll6bytNamNDZ3pyVlg4RldTVTFZQ0xkSy9VYnNjS2F5MzBEc1dLd01Ea1ZYTmVyN0JiWTVUbWsvOHhvYTRkVlVPem0wZ3J1eWZZRnFIRFhuaC9CbU1IK3BaN29XWXNCa0IzcGJLQmtmMGNPbFkrbU1pdFA1b3pDN2hVVTdjWXVPOUh6b01ZZHVpQXBLcjVYd3BMM1k2NGVJSFlpc25KeTJPSHM1aEhGbVcrUHRyRVl2UjhHT1hwelpsZG05b2lKc3pWTi9IT2lkTDZCQjc2Z3NRYlV2Z01GWjZhVHA2aVBWdTlPVWg3UHl4SjdwNjIyb3Z0NXBmYmx3VENmQnZkTlNlUEQzYVhtdnFPY09WbjVFL3huRnF2bVhIUjZDWGQ1ZGZyYWtYSmYycmRaR3BoZzRsbGJGMjZTV3MvdERvNStCMG1Ubjc5ZXdJKzRPVlM5RHFsN1lwaEVDTTJPSHVlaXQ3N3NET2JabkI0bzIzZmxmTFBQcXd4ank2cVd3bkgvSUtjSGIwOTdJeUp4OTNsUXRNOTFMN1d5UjRoOWk3a291MjhyaVVFNTN1V2g5MkJyVWJMbjM4YUhsMlB1L0tnZW4rYzVhQWZsUEhGYmxPRHM5clBxd0QxQTdpeDhrWjFuTEtjOWhZS0hMekZIVG5zaDZEN1hUY2l5dFVrajIzYkM5UW1yWjgrOGRvUHJFVllVbGxMd1ZVRHNyc0sxT3RudEhUaU93cGZzdzBpZXV0RW5zMXVKT2UycXpVM1hHb1M3eWtnT2ZkVUtEY3Z6UFA4OWg0K056QjFQMHkvcWViNEd5OWtibWM2WXBxT1ZJaHFBcDRtWldDSjRXNlBlNGtFVTRrQWtNcmpsV25MOEt4dFJZa0VmZDZHZ3pjZnhhbmRhZk8zV3FVYjVDQTI2dEtlTHR0YmN1US9IYUFkY2F1NWVMZDNWeTNydjdNcVZjYkxpMHJXRmJVL3pDTnR1TGlibFpBN1gvZ2t6QmU1N1ppYVlNbDI1cmtrUHBJWWVTOFFaRFE5Q09DemYxKzhvMUtwNWVCdVJwUWFnRC84d3h4NFZqZlhRbVpnUktOQllnN1YyRnd6aFNHUmZiOWYyVkh2S0ROdWlMYnV0RDhsRGYvL0Z3cHRMN1dJYndjTC9HSTg4UzhTckh2Tlp6V3ZJYUhoZkRKOGVTTTdkRmNzZHNDeCtER2IzZW4rT2RueUdFMVZpaDBVTDRvS2tVZUhWMmFqNVdUbnYxSFJHVHFZL3JZQjFEOVdtWHQ3VFh6WUE1OXF2OTZ2TU9ZN3NlYjNCTUpEU2xQTXRFRWhHQVVvdWI4T2k4NkhodW5hOHFNaVVkQzJvWDdWRTdtcmNIdkw5NDVrbkozNy9ydkxOY3E3cDNzYWZiOVZBK3NhVjhpMHhodGN1bnNoaklXNkErRmVPWlE4ZTg0VUJuZmNMcFc4akw1Nm5NNXRXYnNTTXNXUndWL25LZTRJckVkODMxZVh3RWRlSjRidU0vY3c1YnQwZHQ3OFFOeHhreTlaTTNtLzRDbUdOQlU0YUNiY0lML2R5d0pLckI4YmtDREJHaC9Tb2xJZHJSVzBudHFJZHpUTjlISVZraDYrcVoySC84VFBiQ090c1NCL1cvdHNZVm54Ky9pVDRsZlQvS3I2ZjF0V2NPY2ZCRGZKM3RTT2QxSFB1b2NmbXBzOFJkN3JLNHFOZjhIelk2aDNjUTlmaTU5QVZBUWV2NzZ3bkpPaUcxZTV5OGZIYlVGNUhhMmRwU1AyT05VTXN1YWczcUNvYmt6cFhhZ20xdUpxNmt5OGpTVjFBYSs2NXFGRDlQYU1kdnRya2h4azdlMEFocnRycFNkNm8zd1JYUDAxVmo3YXFkdG1zYVMxUTFKMGQxa05aRmt5eGZRenFQdk5uVzg3a1BEMk03ak01dHk1L1dhOGZMS1ZHOUhFdnJpdU90VHJtb3JwSXRqSXcxdzlYRlVIUlVSRkR2cDV0N0tvL2hobjNKTmduRmNuWk95Mnh4SWM1Y3N5L1lrdjk4aHZuVk93Sm1GMGEwdnpYNEZTQkxuUEhkNzd5TGZiQUs0bVhLZDNrZkE1TDdCZC9nM1RSZTRJanZ6Z0hKY0lPSGNaakVFWTV5K3NnN3ZZNXlFRVE0clM3VE9Cckc3bjU2K1dGVGlLTzhIUGRTalBNZzh0Z1doTVI4Zy9jVHdIZnpkSWtiZkJCNUtjNHlQVjdtZUw5RWRaTjk2Zk90d1M5d2t1L0h3c0JMUWZtWlVYVW5kdDh3ekt1NVNZektiWk00emZudWc5RGdVeENoT0p4aW1PTERNaWxPU0FCQnhuZkZCcDhlN1o3aGRCWEF3OGRPT2FDeWw1ODU1U0QxY1A2bFdwdXV2bzdUQlRVRmUvaTl3V2ZReHlIWWZiTTBEd2pWZ2w2VWxwc0hIalY4dFdOcEE3YUIrTjdnUXhBRmM1emxmSmR2TnB0Zm83OXgwM2laUXR6bDF0ajlkTTZWdjBhSFQ2YTZYQktUQUJhZlZ1TFhhQkZFcU10OWlkRmprS1ZMOXVwWVhpSVA1MStqM1RkZDNhOFJ4MUVXemhhbkZ5Q0s0cHlaTm1PREhMZjMvQTNDUVhZVHhKK09IcmcwWWJXVDVpc3ZmdVcvUmxtQ0lWc3RCSnZYQ0t4QVFJQkxjSmNUNmMwTUV3enpPSzMyQzBFTy9SRndNZGxKd0hFZ1Nhb04vNEpKRHJZbzNmL2ZWejlQZzhoNzNHMlkwOFNpZzFHY043TzRtWlZTOGYraWNncUxxMmVRL05mMTIyKzF5M0k2d3RMOFgxWnFXcWJoL3k1aVQ0THpFSWdjUjhGbHQyV1RYWFc1QjJFWHNnZVFvSGZwL2I5Z0NKQWtXUzJYSC9lbytwRkJTRDEzUUpMY0xKWXVUaU9jNDB1Mk9KOXdhb3Yva0lrdno5cFpwT21EektkelYyTDNGandJcmZudC9ZTUkwRzNMUlI4NTZHUDA0TGpkK3J2cGRTdlNQK1Q0MGVPSDJmV1pMWmdpUG9hTGJCbCtLcE9aQ3Q1cFA3UWVvTlFSNzhSVysvNE9JeUIxb05UcHVFQUFnb1JiTGhibklyNlRZQWZOd1VObi9uQjNmOXVhMzBrUDh3ZlFGdHQ0WjZPOXBxWEJxckpiMzd6Sm5SaS8vQk9Fd01OZDlxWHREWWtoSUovY1pWYTQ4YVlybmszN3NpVGtDeXNkWFc2TVZ6aXR6OERScWx1L3BqdCtMN2VVbndZOVEzdDUxUnNjSXhSZHJtSVE3L1VIWUJ5R0lFSm5pMlQrNlowbVBMM3p4L0VOanZ1TisvdCtWKzcvL2NyQkZHUSt6cmh2M0I5L2NOODVEUDJZWVN1M0JnVVhSTnc2eUgzdTd3eDB2L0wvS01jaDh5S1hZZ0I5OXFrMGpRRVhaSmo3dWhTRUZ2NkU4T3BUanRNd2lKaXJteVQyL3NIaFRaQnpyWDl3N3o4U3lRZVJWd21VRVl3VHJuVW5DQjgrOUN1M1R1UEk0NzR4QWFTNzhyK2xzT1ZJSlZnZUpwK0NDT0hOalorSGhPN0E1b2lYeDAvM3pGT1FjTDh3UFlSZnVObVQvbnc2dzgvekJISE5PZGRNR0d4eFRaK2ppMVp5Y1dzUTVQVm5VZ3hRRU9Fcys1TEdMdTV5MytrQ0tzMkE3OGtlKzk0YlhJTFRJRVpURE9NSVpWMU9iSEI1RU9KNG1lOXZ0WS9NK2plT3NjRTA0eUtNRVFlNE1LYTR4K1V4UnpCSUl5NzNRYzRCTG9rUkYyU2NGd2VSZDFOZmdBUnpEQXRJV2NiM0pNWFRQRTY2M0hmbUR2cnZidGZiOS9mM2sxanZwM0Y0RnFwd1YxMTFQTytlR28yN25JQXN4QmtlL1BDaHYxSWJsbm1jUVVDQ3lQdTBrbllsWWhDbndaYUNCUGtTbzE0MWhhYnovNnlBMHYxbnJCZ2VySEN4eHRHQjh6cDNadDB3aVBTS3QxY0VNZ1NidzUzT0Q0eFplMFY4YkU4UDVIZ05pcHNJNTVUTzAzaGFQSlM2N1F2d1lEYjd3dUx5ZjJmUEJLUTRvcVk4VUk4S2l5c0ZHa3lhTEFGVWQ0VG5ZRWx5RnVKK25PVnNxTXY5eHF4d2srVnhpbEZUYUxhYVFqTUpvZ2lqRzFvdXZ0SHA2Wkxnd3g0dWdBc2NvZHErSDFTZUF4ZWlmVjRjTDQ1K3JiSEdicFB1MGt3eGVKdnpEWjdhbHUveVgyTEVOL2dFNUg0NTZkUGxsMEMxL3VneVovd1NvMnZ1cWUxNzJWTStKdUZONW4raVFwZWxzMmI2RkdjNVNQT3pPbmxXbEhkbW1lTWM3a3ZjVDVUalhaM2tmc3Y4QnRlRURlNlh0WWR6cnZuUGx5YjNsZis3K1NUL1BuM1NEVTE1K24zd01wMTFINFN2UFBjSDVkMEoxOXh3NGkvZitBYVBWMldiL2h0UDkrSy9WYjgxU3BjUmJUcVpDaGo5RHZMeWwwUTA5TmdQaS9aM0VoOWsxRS84T3pzbjJQMFlSMnp3KzhCaXZ6azZpeDMrL2Y4Q0FBRC8vOFdtQXNrZU5RQUE=
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v1
  labels:
    component.deis.io/rollout-revision: "1"
    modifiedAt: "1798354592"
    name: web
    owner: helm
    status: superseded
    version: "1"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt4OGFYT2pTTGIyWCtGbEpxSS92SklMa0dWYm11Z1BBbHNJbFN5WGtNeldydWhJTWxPQWxTd0RhRUhWOWQ5dlpLSUZiUzVYZFUvZnZoTmRFZFhWUUc1bmU4NXpEb1MrOEJFSU1kL21sOWpsYTN3UVRXTysvWVdmQm1tVy80cHdRdUlDSTc3TlM0SjBVeGVsdW5RN0VXN2F6WnUyZEhkMTE3cVZidTdFNXEzRDEzZ0N2akhodW5FbFhiZWF0eTN4K281T1FKamduQTFsRnhsTWd5UVA0b2h2ODFrTzRDekxRWmkwdVJSSENLZGM3bU1PK2lETitScDluTTh6dnMzdnRxdnhVWnpqckJTRGs3Z01GQm5uWTBMaXE1ZUkvMXJqeTZudEwzeUljNEJBRHVqL0gwaSt3R2xXN2k1Y2lWZkN5Wms2WEJZQ1FqaVFKTncwVHJuOUdYL0t1QnhuZWNhQkNIRkxRR2IxM0UvanVlZnpOUjRrZ2JGYmVDSFJvNUFZenZoMk5DZWt4dWM0VEFoZ0ovOWxkNTdkelEvRHA4bkQrQ3BmVWFITFEvTklNZ0t0bDk5cVN0TzB6WlhvV0k5enBIWWpyU2UydE43UXg5YWpoeHVaTnlDTzcvWU1Bb3RtQkVPRElKWE1uVUp1VGNmWEgvbXZ0VE9iL2Vwamt1QTB1OG9Uc3Q4UE43SmNVM1hpaEdUdWpEdUJxM1lEeDF5dHRhQ1RUeTNobzIzSnkwR1lpM1pvRkc1b0NQUTh3THhidUdFM2R5YXhSOCtyaE4wbFZKb3BNdnNFaGsyQ1ZHTTlDTWxpMEhBSWpJYUpLMTNmbkpkcDZVSExXQ0QxMmFON2xXY3g1bzRpdDZhanVMeFc3djZ0UFR4NHR0U2ljeEkzTkFxdHA4ZTJOZkpzczdsR2tsSEFRaVlvTkFvOGxndkg2b3FPTlJTMEhrcVE2bm5BMHRkYVQvZWQ0dHI3R0xSYTAxRnlpd3ZCYzFRakJHYVRhRXAvN1ZoOXliRzBRRk5FK2p4eHpXN0VaRk9OTlZLYW1Tc05mVmRwQmNnYU51MndkZjBVTVZrRTI0VHMzTUFVZlVjeVJzaGNaYzlxS3dQbXNQa1V5RStPNVJEb0pjU043QnNsNkhpRHNYeTcxZHRvWm1nancrbFBSR004VUdTSjZXVVNsN1lOK3dTb1hRbVlMUkVHY292WlFXcmxydG1kTy9meFIwM3A1RnB2R0pkcmRuSjdHWHVhSW5qVER2MjM0NWxGWjFaZFgxTWVXcG82TEd4ckdEdldvMmVONWJ1cEl0OXFxdkVLMUR0UEM1c0xyWWQ4UEpZVE41QWJ3TkpqVGRFRlY4cUpHMmk3Y2JiVW5idGhTOUI2ZldLYnc1amF3Um5MTTl2U2ZUdnNycDF4NS84UEpKMmdvQ1U0Vmo4SFp0TkhLbG00Z1ppNUVxVHJYQU5yNUQydU0yODZldXVzdnUrR2FLMTFCVzlLZlVSYUVjZnFlSTlyZS9sNFNjWjd3VU9OL3NJTm9XZU5PMkUva0lrdCtWU3V3cFdha1haL3ZVQ3F1QnhJWk82b3h2VWc5QVhYWExMMUhYTVl1NFY4aTR2T1B0Yk9qNmU2OTdTZVh0aFd4K3RMRzNrVTZCa1B4bml5a1FuMGRBR3FJMjlnMnQ3QTZwUTJqZVFGakViVVg3eUI2WG1EaHA1RHBSTlN2UU5yOUJHR2h1L1FHTGFHNitkZWYyR0h6elJtWXRUVGw3cGtDRStCZkF2VlZvSHU0NlAxeE5aQWtaZU8xVTljU1o4NDVuRGhodnI2S2Vpc0Jvb3NBRk1rYnNNUW5pWGoxWldhTTdpT3ZhRWxmTlFLZVV6dk8xWi9yYWxONHBnanp4N0x1U3VKeEkxR0hsTHZQRmMxZkJoZWUwajFmYVRJdnRhVEY0NGlKN0NRSTVmcXBiais2S29rZE14aDA1WldoSjJ4MXlmUERYMEIyVG1IbVdNYVMzYS91bjlQM01laDJaeFJmU3ZlenorZng2MFpUdktyQW9Rbm9FWENLcUFBeVZnaUJoemx3akRzemgzcDJldXIzU1V3ZGtDVWFZcWVBcnJwZmR6U1ZEMnhHeU5QaSt5VkZuU0NrZFNhT3lHSkptWjNTYThkeS9kZFM4NmNjZlBWbFlRRmVuMElOS1Z2QVZPUEhHc1VzSU1IUWo0WUpUNVVpVW1WQ2N6V25BcU1pODdNdHVURUNJMENTalFJMk5uWTN0dm5nQ3F4UEhQdVdMcnZxRjNCbnRBQWwrZTJLVktGcG80bEN6VFF0OEJjemhVOFlEWmYzWjR4T3dMdEdRVlZOMlJPTzBkS1J5alAyS0ZnT1hjYmVobVEwU01ESkUyUlk4ZGM1WU5vR0E4YWZRS2xsZ2pESVJsWThzSlZ5U3VleEI2UURBSTdSOGFLOHR2QldDWnV5Qno2UXNLSldXb0Y1QjNHUTFLckFCSkY5b3NLOVdGUFhnOGE5a29KODhRTlJ6ZmFnMDZndWxwZ2szbnNSOWMwQk51a0FqNHc0ZllacWx6N081UTRQNnZFYUxoMHpGSnhVREl5eHh3S2JrUGJLakszTGYwVlBLeDhPelF5dUk1THBGQTZIczJnVDRIY2NCdjkxTEUwYWx6Qk1jV2xxM1lGWjdJWnA0b0VxVjJHcEU5ZWlTS2FJbWUyMlNkdWIydXNTK3RSUk5xZmJZTlFCSVppNG9aZGdlcFBiL1I5V3pKRzUxQmlOMGNkTHR4STkybFdoTkhobm9QeHppRVA5OTMrVlVsdW00ZytGMmoySFlTcmhTMTFzNEhVRjJHREJHN0R1M2tjeFY1MXpnWEVJMWcxWHFsOUtoblBNNHUrQUNPRGFJU2hYZUtHUkFCbU45TlZJN010VXBXbm1CN3Q0NWhOU1kvNkMzY1NINTY1bEl1aVVnaE1OTFF0ZWV5WTlvSGMrNzk3K1IxVE8ySXF4NERUOUYzem1RSU5Zd2hQcjBLVnJiMjZrcmgwcFNaeEk4cE0vbmgvcDlsaGN3WVduTEFoRTV2NW83eDJ6Qld4S1RxLzd2ek9SK293bm16all1OTdQdXgxTnF4Tlo3SnZnUVNwUmc3VmxZL1U1NTN2SDRKWHFUUDNaRTI2WDNjSjcwL1BlTmFIMytlUERFaVo3R1BHR2cvc3RzR2F1UzJ0UkVkOTlyUm9TR0RrRUJobzNzY2QrRk4ycUhsOXhoSTdBY3V5aXVZOTNYZXVINVZPWUlkR2JGdE80amFNZ2lZRm9CcSsyOU5qUE5hU0k1eFlQWmJNTlIrTUdYUGVnLzlyN0tIWGg0OE04TzlqNzFreUNoU1NWK2N5OEIvSmxhd2hqUXVxeTk2UXVLcnhpdFJXc2RYdEJoTk9kZEdqTEVIZjJXQXdscGR1b3k4OEJaM3JMWk9pZUdSYi9jaXg5Tkh1MmIyM1BBYjVjN2h0VThZMVN4WjJjRmx1Tyt3S3R1UXRxdktQdHZPOGkvSVhqc1VZem9ILzJwSlBuSjZSVVQvWFhqdmVvOUlwbnNhZFFsUGlnUG9IQ0Z1QmNlcWZlOTF0NUQzQlgrWGN1QjFPclpIYUxWQjNueFFub1NHZFl1QmxmeTMvQ3JzWWhhSEI3SEFPYThwcWdtS2hUbUJqTkhmVjFxdHRMaGQyWkt5eDJWL2crNFF4VlNQc1pzZzAxZ1BtdjZlK1g1N0ptS09aVTdpU2NBSFhXQ1ZCN0VhZm9HNmZPSytuR1BrOUdBZ280OTFqWFE1TVZOaVdUb2tYODZIQldNaHB0VmdoWkRlYTJtY1lkSWgxYi9yR2RsMHlzRmdsTm1hNFpnM0pnUFFKQ2duRDBIY1RIOGxmdUZKMm8vWGt3aG1MaVJzTkJkdGNaWVB5V29RcUtteFRKNXZyd3BWV21SMTJYOEd5R3BNNm9VU1JubW5yUDN1L2ZiOGZWYXZjS29kZ2Rpcng4a1pUeGNScFVKMDkvKzRjVE9PZU1uSlRZaFZleHZDK0p4ZkFiQXBPMEFuNmx1MzFyY2ZncEhLdlhEdU5QbkdvalVQb1RSVjVoY3lXd1BESEVON2pJd0VNVzZsanZ1RWZ2WXBmZEJsK0o3YjBmREgvMlZGL0FTUmpmc0RYS0tidmVWUmU0dUxvUnJ1SHk4Zjd6bm1zNi9WcEZVcXFzcnBTLzkrVTk4RmlqM2MwbHlHMTVkaW1tR25LOWJsT3hvWEtKbzNuT2M3TzBXTkZqOTNHVUdBMXlvRTVxUHFOTlUxUDFOVlpnU1k5enlkVWRHdTR0TTBocWZEenhBbXFNTkZmSUVzbmIxQ09pTG92a3JyTlFkZ2txSWNXa0trZHpzSGEzelIwcWlIcVB4dmRUUkY1T1kweHFLaEErTksyK3BUNmpCM1RxYWFsWFdQRWticUNZeUVmajVlbFNUZHlQUVh5ekRFZEg1a3JnVUdkNmk5Z282UW16SVVicFh3RDFwelo2SzhudGl5V0J2dWlxeHJWL1FMYkhLYTBubmtPamZCaXFCMDFyZUEyYloraEdnZkYrZDY5R2N5ZnE1a3V1Umd3V1VOdkRTWGpMWG80ZHl5ZFVYRTZmaEJtMTdCb0ptN1JraDczTldiZkRWRkI2YlVTSHBVWE8va1FzUU9ScFpQakVtZDNEbUdZMmRad1BhblF5MEd3cFJjbmVtVjYzMUFSdHVheFBmYjB6aGRRcjNPUWxxRGFGVUR2SkhYU2NQV1I2dDFveXQxSmVtSnp1bm9UcXM4M1dsY3VITk5KY09jNEZlN3RmWnplTjlSekN5dmZvditNWWxYc3k1cUhZQnQzNStlV2xPdmN2cHUxa1NrR2pxVnQvRzFVaWRsZDArZzlVSnBzN2YwY3RzUnRVL1U4cE9xRmJSb2hNRFBXekVXdlhkL3R5YkU5MlZPMDhkYitZaGxYYi9xUVYwMkY1Zmg5VEFuZWp2WkdSdWJzNG1aVE10TzkxTllhS2Y3ZTV5N0VzcTNNOXVsMEc0dldtNlZCUlpjN0crOUxqcDM5TituZ09ONVpLU0IvUjdNcXg5bHhzK3JOT2tCdHpiNFJuR1V1cHp5SGdZVXVNME9OT3lLclBkUld3N0cwalVDeTc0Yk5CVkxMbW45bkFOVW5yaXJNb2VRdGdOcGFnUFdtczkwNU1CcUJEZDJIa1Q1eXBWVmlOMlkzMmtPVGRkVVpoenJMUy9aODFna055dkUvdnAvRHhvZDlCMVAweS95ZXI0R3k5QWJtWTZZcHFPRklocUFwNG1wU0NKNFc2TGU0a0VYWWt3a01MaGxXbkQ0THh0aVlrWHZkYUdrVGNmaTg2ZGFmR25Xc1ViNUNIVzZwS2VMMXBiY3VmZkZTZzJ1SjNmUEplOU01Nzl4OEdsTXUxcC9iVnIrcEtYNWhtODNaeUZ3dGdkcDlRcWJnUFU3c1JGUDZjN2N4eXFGMGwwUEplSVdoSVdpSGladmFmZUVhRzU1ZU91UnhRcWdDLzhReGg0Vmp2ZFVUTXdJbEdncVExcTdDL2psU0dSZmIxdjBiT2VRN3JkY1YzY2FiNUtHNi8vMitwOUo1K3d6aC9uNkZSNTRFNGtXT2Vhbm10T1FsUEV5R0Q0NGxaMjZENUk3WkZONEdNM3E5NitPZDloREN6Yk5DbzRud1RsTXA4T3FzYXo1VWptdjFMUkdUcVkycllCMUQ5V0VidDdUV3pZQTU5RGY3VmNmdG4yMXJ2TjRoa2RDVXNwZUpKQ0lBcGVJMzRVRy82SEJzbGE4cU1pVWRNNm9YN1Y0N0dMY0R2Qi9zZVZMeTkwZjFPOHUxTnZmTzFuVGJHc29udHBTdmtTa3N0dkZVSmdONURkU0hZamh4NkRPdjM5TlpuWEQ4RnZKOFA1WHBmUE5tN0FCTFpnZUp2eHdudUNMeFhYTjU2aDlCbFRpZTZ2aDcrckJWZlZUMlR0eHdtQ0ZUUDNxejZjK0FPUlEwcFMvWUpqeFR6L1ZMb2hvYzloVmdpQWl0VnlrSjBRN2VTbW9ITlp4aitqNEt5UUpaRjN0aS8vR2U3SmwxMWlVTzZqKzJ4Z1diSDc2SlBpWjkzNHF2aCtXbE9Ycy8rQ2ErVHJhazh6S092Vlc0dkt1WHVJMWQ1aGZWblAvTlFtZi9EcUxxUCtlK0FDaG9mbjgrSWxsSHBIYUhrK2Q3UjEwUnFhMjFMWFV6VmdnMTdLSlNvQzVnU0c1Y3FTblk1bXJrU3JxTUxIMEJwYUh2cWtieGZrSTdmTFhORlRHMjV3Mk5zS0tyQzNsbjh5WjR3L04wMVZpNmFxdnBtc1ljYllxVGd6eEk4NkpKNXM4aEhVZGViZXZ4MUliN1oxdU16bTNMSDFkeng5TXhVVDN2UzhzTngxc2NjMUZkSldzWUdVdUdxN08rNktpSW9NNjdpM3Q2SHNNTnU1SnRFb3JsckUvTGRISEd6MXl6SzlpUy8zaUMrWnQzQkV3dmpHaC9ydkVMUU9ZNDQ5dGZlQmY3WUJIRTg1UnY4ejRHSlBjTHZzYTdhVHpERWQrZUFwTGhHZy9qTUlrakhPVjB5bGQ2SGVVZ2lIQzZ1VXpqcUIrN3UrSGxkMFloanZMeXVaZGluQWVSeDdZZ0pPWnJ2SjhBdnAybmMxempnOGhMY1picDhUekh1eVUyTjltWFBwOXIvQXduK2U1WkdIZ3BLRDh6MnR5SjNWY004ODNZSkVibHRrbWM1bno3VHFqeEtZaFFISTR4VFBGK21SUW5KSUFnNDl0aWpVOFBkczl3dWdqZy9tT25ITkN6bDU4NTVTRDFjUDVwc3paZGZSbW5NNm9LTnZscmpjK2dqME93L1dacEdoQXFCYjBvTlRjTlBLcjR6WTZsRHRnRzB0Y2FINElvbU9JczU5dDh2VjUvaWY3QmplTjVDbkdiVzJMM3d5bFhmb24ybjB5MXVTUW1BU3crTE1TWGFCWkVxTTE5aXRGOWtLVno5dXBZbmlNUDV5L1I5cHV1OWt2RWNaU0ZzOFhwQllpaU9HZXF6ZGhEanR0Wi9ncmhJTHNLNGc4SEU4NE5XR3hQODhLTEwveWxVZXdMczNycGgzVG9sNWVYRno1TE1MektNTUV3ajlPckVPVFFmMWdsMUJIb2tlaUlVbzkwV1RxV0hUSUVxK2NJTEVCQWdFdHdteFBwemUwaUd6SFlVZ1BnWXJJVmpPTkFrbFRrT041c042ek96WERSUGlNQis2S3R2cEYyTzVyajRnU25nTzdNM2NjNEc4YjV3eXJJOHBmb0I4eTV0MlBwdW4rNjZiSThEU0x2ZnJ0aFRrR0JQb3ppdko3RjlhdzhGZjg3aFZOWVREeUM1RStYYjdmVkZxSG9Fd1pSdjF1b2NRa2gvM2VpTFlsUmZTdGUzUWVadnd1MzJzbmdYMzc2UmpqODlQbENzQjdGNVdFTW5oeWh6ZEVWTGdsMXNPTitLSVg5clVMcjdLck4zUW5iQU4zRE43MUw3LytBbVVHU1pCV1V2ZC9sdTdmTVRhcndBNUxrYWpaM2NScmhISit6OU9tQVUwdi9pUTUwWkpZWGZpRzJyOEdkMEpoZTM5NkpBRjAzWFBRajdwZUFlWWJSKzV6bFd5QytQZU4yZU5VUzlBODVuSHJzZmVmMHljVHhNWnhsOC9CRENYZjAvSzNtWGVNT1NpM3hSbXcwYjI4d0FsSUxTcTJXQ3dRZ1NMamhZbkVxNGhzSnR0QVUzTFdtZHplMzE0M3BqWFEzdlFOTnNZbTNtdHBKV3FwdFE2cXFtOWU1SXdPV2Y0SVFlTGpOdnFPK0lqRUU1SU03endvM1hyWEZrMkdmNW9SOFlzU2d6UTN4QXFmVkVUaGF0S3ZYZE1jdjVaYnlRNjlqYUUvUGVvMWpsbXR6RzM3NHRUb0J4bUVJSW5TeVNPWWYzNm5ENHp1L0hkN2d1Ris0Zis1MjVmN2Z6eHhNUWViampQdk0vZlliOTRYRDBJOVo5dUdXb09DQ2lGc0d1Yy85azZXbEYvNWY1WFBJck1pbEdFQ2ZmUVpQZmNBRkdlWmU1b0xRd0I4UVhuekljUm9HRVROMW5jVGV2emk4Q25LdThTL3U2N2VPNUlQSTJ4d29JeGduWE9OR0VONmM5RE8zVE9QSTR6NnpBMGczNVgvTHc1WlBOZ2ZMdytSREVDRzh1dkx6a05BZDJCangvUFBqUGZNVUpOeFBUQTdoSjI3eW9EOGVqL0R6UEVGY2ZjclZFd1o5WE4zbjZLS2JjM0ZMRU9UVk9Ta0dLSWh3bG4xS1l4ZTN1UzkwQVpWR3dKZGtoNTlmYTF5QzB5QkdZd3pqQ0dWdFRxeHhlUkRpZUo3dmJqVVAxUG9Qam5IOU5PTWlqQkVIdURDbTJNbmxNVWN3U0NNdTkwSE9BWm9PdUNEanZEaUl2S3ZxQWlTWVlsaEFTdmErSkNrZTUzSFM1cjR3YzlCL3Q3dGVmLzM2OWNqWHUya2NucmdxM1BJUEhVL2J4MHJqemdjZ2MzR0dCKytZVklKY20yTUZ3bzhsbkhrZVp4Q1FJUEkrTEtSdDN1bkZhYkNtcUVFK3hhaXpHVUxqKzgrbWlUdkFwdnRQV0liZHErVnM0cVFQVHBQbmllYkNJTkkzWmRxRzJJZGd0Yi9UK29ZeUsxOEVIT3JUQXpsZWd1SXF3am10M3FpRHplNUsyWFpadlRlWmZHS08raGZoY1BNb1MwaVExMTBBWjVnNWVEV1Jwbk9DczErRXoxZWJ4enFlc3NzbERqdy92NUJnRTVEaWlKcHF6NWMyNEw5UlVJMUpteVdBNmhiaEtaaVRuTVdVSDJjNWU5VG1mbUZhdnNyeU9NV29MdFFiZGFHZUJGR0UwUlhOVDUvcGNIYTYzUjZWSTM0NzFSMFRPUHFuRklwNXhKOWNKZGZkRm9SQW5JS2I1bi9DL05KbDg5TVVWdi9tV2lVblR2RWllSWRIZVRpaXRTcUZwaXdIRWFvSDBRbFIvU2J0cmlya0Q2N0p2M1AzLzJDRi9iZlozelQ3WDZOTjhMZVIzakxTLzE2djQyKzd2QXN6MzJ5TmZOZVNmODBleUpFYi9JSHRrRGM4NEUwdC9ZbWVlSzUvSXJSYUxmZW1OVzNDTy9lNmdWcC9CVC8rdnU3TjloWEtIOU8vK1FFTC91Nld6M2Z2K04vU0o1TCs3aFA5bC9XSnBMLzdSSCtOUGxIOUZERytxMlYwTkQvZHRUdUVsNGl2OFg0Y3p3NStBSU5Pb1JGZUQ2WXJDUGthVHpNeTMrWS94WWl2OFFuSS9YTFFoL1BmMVZaZU9aK25kNTlpZERHbjcvYzluMUI5VE1LcnpQOUFEMTNpVUNVL3BEakxRWnFmZ000SndtM1JiWXB6dU1PTGQvVEF0NkREL1pMNU5hNE9hOXhQU3cvblhQM2ZUM1h1aGYrbitTRC9PbjdRRFUxNStMWDNOSjYwNzRRWG52dU5VdVNFcTY4NDZhZlBmSTNIaS9MTGgxOTR1aGYvZWZQakxlazg0dHRmZUNZQ1JyK0N2UHhwRnBwUDJDKzE3TzRrUHNpb25maXY3Tk9MN2UrYlNEVisxMXhoUCtKeTBqL2h2LzVQQUFBQS8vOStRV2NXYjBZQUFBPT0=
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v2
  labels:
    component.deis.io/rollout-revision: "2"
    modifiedAt: "1798354592"
    name: web
    owner: helm
    status: deployed
    version: "2"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  applier.json: ImhlbG0i
  goal.yaml.gz: H4sIAAAAAAAA/71W3W8aORB/56+YS6v0JcvHkhDYqpXaS+9y0vUOJWlfqj54vQNr4bUt20tCCf97x7sLAZKmiloFCYHnwzPzmy9HUdR6AZe6tBwTuMa047Ewknl0HTq1F6yQLWbEZ7ROaJWA0VLwRWfea82EyhIY6+xMOFsaT+z3ZTZF3yrQs4x5lrQAFCvqi+k/U0p7FgRdYAFwXRitUPl2hsK1he5siz/En6/9OIgPWs4gDxcV7OaTYnMmJEslqfeI5lAi99rWhgrmef4vS1E2lskZY2pD0VMh2MR+idw+Z7jeCjU9ayx5PcPAIBuR05GrfDn4hWj+1Goiph+ZebaA1jamFtFTaETNUUp98Es5sXPB8dlrcLfeNsUF1DDWN6ai6pDAsNvUoGeW+mXcEIn85LjJkLtrxjM0Ui8KcvaH8cutJiDl9qxM0SokA/dDv8/fCf33g/mwyBqCKGcuJ8F5L+nGbDgYnJ7Go0G/dzzo/igPj/U9wd9c3MhuIRY+ckdtR7E67sdeOZ8jn7my6NTtSM6OTob9IY9HvUGvf3I6wIzFIzqOUtZl3Rj7KfYmPRzEfJRN2HA0GQ5Oj/uTQTycDNlJ7wRrUNbR1QApz4Qi3O7sRrCLc/0RBZsSkXLn21JzJjtp6RapvknifalxKeW4Gu0J/IeUlC0BVPNk6xisLWtz7z+cv/v8z/+fLo5gzmRJlByZ9PlitSVPCS0YVefeFS7fI0R8j3C7cwb4Ai83BuGPN8At1QM6+Aq3t7AE5LkO4xCu2QKEgmvhc3hZjcmD1zWXV0kDi4zn4HOEkO+UOYS3nQznVGm2EKpKaiT1lLRuhIf+a1j9xJWcqWnjiJOIBvqDbvcxnTdwbbWaksrhYe1bfX7b8YXpUDPjTTv3hQw3Vuz4Hmvvem+ZgVeVw91XcPXh4uOeQO69ySCaQGSqYQNRDuFKOCTEhN+SJnwyKjDnxlanlNRlUP07lPPSbGbV6ggMWqEz2oJaZY7W7hF4UaAu/YZ0sg3cC7ggHtUtKMQMGBQ6jCraZCCRWUUZYZ7IRmcgHEw1rYT2lr4UE+QLHjb80li89JoaclnhHX7XNo9Xq9Vu9f5ldbFffny97S5wkuwhBQ92U1W0VVv/ROXpQ7z02lF7UrydedzM8nNtxbfQ6tSX2btGgvry2RdbMHtVLapN3A9toEC/t4X2saTuuiCu4MzVzzR6ut0RRo9CZ0PxuPvoTYlLLd+mJXWt7SwUzWxYx7Pei+dXV+Oq9p4dPcMsyRBwmydAMzobr48qL5xhId4MJ6yUPlRvrp2vOAl8qQJvO1pqmEXdqE9fI5TCrB0m+1eStqXEjYGUcRp52Z3NmvxQSW+eI98BLYdJjQcMAAA=
  record.json: eyJwaGFzZSI6InN0b3BwZWQiLCJpbnRlbnQiOnsid2F5Ijoia2VwdE5hbWVzIiwic3RhY2siOiJiOWNjYTFmYTY1IiwiZnJvbSI6bnVsbCwic3BsaXRCeSI6bnVsbCwiY2FuYXJ5Q2xhc3NlcyI6e30sInByZXBhcmVzUm91dGVzIjp0cnVlLCJwYXJrc090aGVycyI6ZmFsc2UsImlzU2VydmVyU2lkZSI6ZmFsc2UsImFkZHJlc3NlcyI6bnVsbH0sInBhY2UiOnsic3RvcEF0Ijo1MCwicGF1c2UiOiIwcyJ9LCJoYWRDaGVjayI6ZmFsc2UsInN0ZXBzIjpbNTAsMTAwXSwiZGlnZXN0cyI6WyIwZmMzNmZlYWQ1YzE3ZGRiNGM1YTMzY2QzMGRjMGZlYSIsIjE2OGUyYTRiMzljYzhhMzA5YjM5M2ZiY2ZmZDI2ZTFiIl0sInVuZG8iOm51bGwsImJlZm9yZSI6MSwic3RhcnQiOjIsInJldmlzaW9uIjoyLCJtYWtpbmciOm51bGwsInJlc3RlZCI6InN0YXJ0IiwiaGFzU3RhcnRlZCI6dHJ1ZSwiYXQiOnsic2l6ZSI6NTAsIndlaWdodCI6NTAsImlzVXBkYXRlZCI6ZmFsc2UsImlzUGlubmVkIjp0cnVlfSwicGFydCI6ImFycml2ZWQiLCJ3cml0dGVuIjpbW3sic3RlcCI6eyJzaXplIjo1MCwid2VpZ2h0Ijo1MCwiaXNVcGRhdGVkIjpmYWxzZSwiaXNQaW5uZWQiOnRydWV9fSwwXV0sImRlbWFuZHMiOltbeyJ3b3JrbG9hZCI6eyJraW5kIjoiRGVwbG95bWVudCIsIm5hbWUiOiJ3ZWIiLCJuYW1lc3BhY2UiOm51bGx9LCJwb2RzIjoxLCJjaGFydFJlcGxpY2FzIjpudWxsfV1dLCJ0cmFmZmljIjo1MCwic2hhcmVzIjpbeyJ3b3JrbG9hZCI6IkRlcGxveW1lbnQvd2ViIiwic2hhcmUiOjAuNX1dLCJwYXNzZWQiOjUwLCJmYWlsdXJlIjpudWxsLCJjcmVhdGVkIjpbeyJhcGlWZXJzaW9uIjoiYXV0b3NjYWxpbmcvdjIiLCJraW5kIjoiSG9yaXpvbnRhbFBvZEF1dG9zY2FsZXIiLCJuYW1lc3BhY2UiOiJzdG9yZWQtMC0zLTAtcGlubmVkIiwibmFtZSI6IndlYi1iOWNjYTFmYTY1In1dLCJmaW5pc2hlZEpvYnMiOltdLCJiYXNlbGluZXMiOnt9fQ==
kind: Secret
metadata:
  name: stackstamp.rollout.web
type: component.deis.io/rollout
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
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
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
    component.deis.io/generated: stand-in
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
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
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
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
    component.deis.io/generated: stand-in
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
---
apiVersion: v1
kind: Service
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/chart-values: '{"spec.selector.pod-template-hash":null,"spec.selector[''component.deis.io/stack-version'']":null}'
    component.deis.io/name: web
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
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
    pod-template-hash: cfdcf6967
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
    component.deis.io/generated: stand-in
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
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
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: web
    app.kubernetes.io/version: "1"
  annotations:
    component.deis.io/chart-values: '{"spec.paused":null}'
    component.deis.io/name: web
    component.deis.io/template-hash: v1:4a803f4781ad43bd
    component.deis.io/version: "1"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
spec:
  paused: true
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: web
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
                name: web
            - secretRef:
                name: web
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
    component.deis.io/chart-values: '{"spec.replicas":null}'
    component.deis.io/generated: stand-in
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: v1:0999b69f5c8b43d9
    component.deis.io/version: "2"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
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
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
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
    name: web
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
    component.deis.io/chart-values: '{"spec.maxReplicas":9}'
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
spec:
  maxReplicas: 1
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
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/chart-values: '{"spec.selector.matchExpressions":null}'
    component.deis.io/name: web
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
spec:
  maxUnavailable: 1
  selector:
    matchExpressions:
      - key: component.deis.io/stack-version
        operator: DoesNotExist
    matchLabels:
      app: web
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
    component.deis.io/generated: stand-in
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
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
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-pinned
spec:
  hostnames:
    - route.stored-0-3-0-pinned.test
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: gateway
      namespace: default
  rules:
    - backendRefs:
        - group: ""
          kind: Service
          name: web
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
